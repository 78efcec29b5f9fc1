// The page's global `limen` API: the counterparts of `limen render` and `limen play`.
import { Euler, MathUtils, Matrix4, Vector2 } from "three";

import { tick } from "./character_controller";
import type { Level } from "./level";
import type { Triple } from "./metadata";
import { Player } from "./player";
import type { ViewTreeRenderer } from "./view_tree_renderer";

interface RenderOptions {
  size: [number, number];
  fov?: number;
  /** Defaults to the player's eye at the spawn. */
  eye?: { space: string; position: Triple; rotation: Triple };
}

interface Step {
  walk?: [number, number];
  seconds?: number;
  turn?: number;
  look?: number;
  jump?: boolean;
}

interface State {
  space: string;
  position: Triple;
  velocity: Triple;
  scale: number;
  crossings: number;
}

export class Scripting {
  constructor(
    private readonly level: Level,
    private readonly renderer: ViewTreeRenderer,
    private readonly canvas: HTMLCanvasElement,
    private readonly player: Player,
  ) {}

  /** `picture` is a PNG data URL. */
  render({ size, fov = 70, eye }: RenderOptions): { picture: string; views: number; deepest: number } {
    let camera = this.newPlayer().eye();
    if (eye) {
      const space = this.level.spaces.find(({ metadata }) => metadata.id === eye.space);
      if (!space) throw new Error(`there is no space "${eye.space}"`);
      const [x, y, z] = eye.rotation.map((degrees) => MathUtils.degToRad(degrees));
      camera = {
        space,
        pose: new Matrix4().makeRotationFromEuler(new Euler(x, y, z, "YXZ")).setPosition(...eye.position),
      };
    }
    const views = this.renderer.render(camera, new Vector2(...size), fov);
    const deepest = Math.max(...views.map((view) => view.depth));
    return { picture: this.canvas.toDataURL(), views: views.length - 1, deepest };
  }

  /** Simulates a new player from the spawn, as fast as possible. The page's own player is unaffected. */
  play(script: Step[]): State {
    const player = this.newPlayer();
    for (const { walk = [0, 0], seconds = 0, turn = 0, look = 0, jump = false } of script) {
      player.look(turn, look);
      player.wantsJump ||= jump;
      player.moveInput.fromArray(walk);
      for (let count = Math.round(seconds / tick); count > 0; --count) player.tick();
    }
    return this.state(player);
  }

  state({ transform, feet, velocity } = this.player): State {
    const { space, scale, crossings } = transform;
    return { space: space.metadata.id, position: feet.toArray(), velocity: velocity.toArray(), scale, crossings };
  }

  private newPlayer(): Player {
    return new Player(this.level.metadata.player, this.level.spawn);
  }
}

// What the page offers to scripts as `limen`: the counterparts of `limen render` and `limen play`.
import { Euler, MathUtils, Matrix4, Vector2 } from "three";

import type { Triple } from "./facts";
import { tick } from "./gait";
import type { Level } from "./level";
import type { Painter } from "./painter";
import { Player } from "./player";

interface Shot {
  size: [number, number];
  fov?: number;
  /** Without it, the player's at the spawn. */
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
    private readonly painter: Painter,
    private readonly canvas: HTMLCanvasElement,
    private readonly player: Player,
  ) {}

  /** The picture is a PNG, as a data URL. */
  render({ size, fov = 70, eye }: Shot): { picture: string; views: number; deepest: number } {
    let place = this.newPlayer().eye();
    if (eye) {
      const space = this.level.spaces.find(({ facts }) => facts.id === eye.space);
      if (!space) throw new Error(`there is no space "${eye.space}"`);
      const [x, y, z] = eye.rotation.map((degrees) => MathUtils.degToRad(degrees));
      place = {
        space,
        pose: new Matrix4().makeRotationFromEuler(new Euler(x, y, z, "YXZ")).setPosition(...eye.position),
      };
    }
    const views = this.painter.paint(place, new Vector2(...size), fov);
    const deepest = Math.max(...views.map((view) => view.depth));
    return { picture: this.canvas.toDataURL(), views: views.length - 1, deepest };
  }

  /** From the spawn, and as fast as it can. The page's own player stays where it is. */
  play(script: Step[]): State {
    const player = this.newPlayer();
    for (const { walk = [0, 0], seconds = 0, turn = 0, look = 0, jump = false } of script) {
      player.look(turn, look);
      player.wantsJump ||= jump;
      player.walking.fromArray(walk);
      for (let count = Math.round(seconds / tick); count > 0; --count) player.tick();
    }
    return this.state(player);
  }

  state({ where, feet, velocity } = this.player): State {
    const { space, scale, crossings } = where;
    return { space: space.facts.id, position: feet.toArray(), velocity: velocity.toArray(), scale, crossings };
  }

  private newPlayer(): Player {
    return new Player(this.level.facts.player, this.level.spawn);
  }
}

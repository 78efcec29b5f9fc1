// The page's global `limen`: the counterparts of `limen render` and `limen play`. docs/web.md describes it.
import { isFlat } from "./display";
import type { Engine, Eye, Quality, Step } from "./engine";
import type { Game } from "./game";

interface RenderOptions {
  size: [number, number];
  fov?: number;
  eye?: Eye;
  quality?: Quality;
  time?: number;
}

/** What `limen play` prints, with the keys of its `player` at the top as well. */
type State = Record<string, unknown>;

const maxImageSide = 16384;

function stateOf(json: string): State {
  const state = JSON.parse(json) as { player: State };
  return { ...structuredClone(state.player), ...state };
}

function isNumbers(list: unknown, count: number): boolean {
  return Array.isArray(list) && list.length === count && list.every(Number.isFinite);
}

/** The engine relies on these types, and a caller may not be TypeScript. */
function checkRenderOptions({
  size,
  fov,
  eye,
  quality,
  time,
}: Required<Omit<RenderOptions, "eye">> & RenderOptions): void {
  if (!isNumbers(size, 2) || !size.every((side) => Number.isInteger(side) && side >= 1 && side <= maxImageSide))
    throw new Error(`size takes a width and a height from 1 to ${String(maxImageSide)}`);
  if (!Number.isFinite(fov) || fov < 0.001 || fov >= 180) throw new Error("fov takes degrees from 0.001 to under 180");
  if (!["low", "medium", "high"].includes(quality)) throw new Error("quality takes low, medium or high");
  if (!Number.isFinite(time)) throw new Error("time takes seconds");
  if (eye !== undefined && !(typeof eye.space === "string" && isNumbers(eye.position, 3) && isNumbers(eye.rotation, 3)))
    throw new Error("eye takes a space, a position [x, y, z] and a rotation [x, y, z]");
}

export class Scripting {
  constructor(
    private readonly engine: Engine,
    private readonly game: Game,
    private readonly canvas: HTMLCanvasElement,
  ) {}

  /** `picture` is a PNG data URL. */
  render({ size, fov = 70, eye, quality = "medium", time = 0 }: RenderOptions): {
    picture: string;
    views: number;
    deepest: number;
  } {
    const options = { size, fov, eye: eye ?? undefined, quality, time };
    checkRenderOptions(options);
    this.game.display.resize(size);
    this.game.redraw();
    const stats = this.engine.request("renderStill", { ...options, isFlat });
    return { picture: this.canvas.toDataURL(), ...stats };
  }

  /** Plays a new game from the spawn, as fast as possible. The page's own game is not affected. */
  play(steps: Step[]): State {
    return stateOf(this.engine.request("play", steps));
  }

  walk(id: string): State {
    if (typeof id !== "string") throw new Error("walk takes the id of a kept walk");
    return stateOf(this.engine.request("walk", id));
  }

  state(): State {
    return stateOf(this.engine.request("state", null));
  }
}

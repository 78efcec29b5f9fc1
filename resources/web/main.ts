// The entry point: loads the level embedded in the page and runs the fixed-timestep game loop.
import { Vector2 } from "three";

import { tick } from "./character_controller";
import { Controls } from "./controls";
import { loadLevel } from "./level";
import { Player } from "./player";
import { Scripting } from "./scripting";
import { ViewTreeRenderer } from "./view_tree_renderer";

const fov = 70;
/** In seconds. After a longer frame the game slows down instead of catching up. */
const maxFrameTime = 0.25;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

async function start(): Promise<Scripting> {
  const glb = await fetch(`data:model/gltf-binary;base64,${element("level").textContent}`);
  const level = await loadLevel(await glb.arrayBuffer());
  const canvas = element("view") as HTMLCanvasElement;
  const renderer = new ViewTreeRenderer(canvas, level, new URLSearchParams(location.search).get("view") === "flat");
  const player = new Player(level.metadata.player, level.spawn);
  const controls = new Controls(player, canvas, element("card"));

  let last = performance.now();
  let accumulator = 0;
  const frame = (now: number): void => {
    const seconds = Math.max(0, Math.min((now - last) / 1000, maxFrameTime));
    last = now;
    controls.apply(seconds);
    for (accumulator += seconds; accumulator >= tick; accumulator -= tick) player.tick();
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight).multiplyScalar(Math.min(devicePixelRatio, 2));
    renderer.render(player.eye(accumulator), size.round().clampScalar(1, 8192), fov);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  return new Scripting(level, renderer, canvas, player);
}

const limen = start();
Object.assign(window, { limen });
limen.then(
  () => (element("status").textContent = "Click to play"),
  (error: unknown) => (element("status").textContent = `This browser cannot play the level. ${String(error)}`),
);

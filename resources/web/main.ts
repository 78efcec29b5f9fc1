// Plays the level that the page holds.
import { Vector2 } from "three";

import { Controls } from "./controls";
import { tick } from "./gait";
import { loadLevel } from "./level";
import { Painter } from "./painter";
import { Player } from "./player";
import { Scripting } from "./scripting";

const fov = 70;
/** In seconds. After a longer frame the game slows down instead of leaping. */
const longestFrame = 0.25;

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

async function start(): Promise<Scripting> {
  const glb = await fetch(`data:model/gltf-binary;base64,${element("level").textContent}`);
  const level = await loadLevel(await glb.arrayBuffer());
  const canvas = element("view") as HTMLCanvasElement;
  const painter = new Painter(canvas, level, new URLSearchParams(location.search).get("view") === "flat");
  const player = new Player(level.facts.player, level.spawn);
  const controls = new Controls(player, canvas, element("card"));

  let last = performance.now();
  let unplayed = 0;
  const frame = (now: number): void => {
    const seconds = Math.max(0, Math.min((now - last) / 1000, longestFrame));
    last = now;
    controls.apply(seconds);
    for (unplayed += seconds; unplayed >= tick; unplayed -= tick) player.tick();
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight).multiplyScalar(Math.min(devicePixelRatio, 2));
    painter.paint(player.eye(unplayed), size.round().clampScalar(1, 8192), fov);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  return new Scripting(level, painter, canvas, player);
}

const limen = start();
Object.assign(window, { limen });
limen.then(
  () => (element("status").textContent = "Click to play"),
  (error: unknown) => (element("status").textContent = `This browser cannot play the level. ${String(error)}`),
);

// The entry point: loads the engine and the level that the page holds, and starts the game.
import { createContext } from "./display";
import { elementOf, showFailure, showProgress, yieldToBrowser } from "./dom";
import { Engine } from "./engine";
import { Game } from "./game";
import { preventKeyScrolling } from "./keyboard";
import { downloaded, takePayload } from "./payload";
import { Scripting } from "./scripting";

async function start(): Promise<Scripting> {
  const canvas = elementOf("view", HTMLCanvasElement);
  const gl = createContext(canvas);
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    throw new Error("This browser is too old for this game, or has WebAssembly switched off.");

  showProgress("Loading…", 0);
  await downloaded((fraction) => {
    showProgress("Loading…", 0.6 * fraction);
  });
  const engine = await Engine.create(await takePayload("engine"), gl);
  const level = await takePayload("level");
  showProgress("Building the level…", 0.65);
  await yieldToBrowser();
  engine.load(level);

  const game = new Game(engine, gl, canvas);
  await game.start((fraction) => {
    showProgress("Compiling shaders…", 0.7 + 0.3 * fraction);
  });
  return new Scripting(engine, game, canvas);
}

preventKeyScrolling();
const limen = start();
Object.assign(window, { limen });
limen.catch(showFailure);

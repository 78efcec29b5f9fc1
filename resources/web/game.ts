// The game loop, and the page's screens: title, settings, playing, paused and ended.
import { Display } from "./display";
import { currentScreen, element, type Screen, showFailure, showProgress } from "./dom";
import type { Engine } from "./engine";
import { Gamepads } from "./gamepad";
import { Hud } from "./hud";
import { type Device, FrameInput, type InputDevice, type InputTarget } from "./input";
import { Keyboard } from "./keyboard";
import { focusFirstControl, type MenuCommand, runMenuCommand } from "./menu";
import { Mouse } from "./mouse";
import { Settings } from "./settings";
import { TouchControls } from "./touch";

/** After a longer frame the game slows down instead of catching up. */
const maxFrameSeconds = 0.25;
/** So that a jump at the finish line does not press Play Again. */
const endingDelayMs = 700;

export class Game implements InputTarget {
  input = new FrameInput();
  readonly display: Display;
  private readonly settings: Settings;
  private readonly hud: Hud;
  private readonly mouse = new Mouse(this);
  private readonly devices: InputDevice[] = [
    this.mouse,
    new Keyboard(this),
    new TouchControls(this),
    new Gamepads(this),
  ];
  private lastFrameMs = 0;
  private endedAtMs = -Infinity;
  /** In a menu, a frame is drawn only when something has changed. */
  private needsRedraw = true;

  constructor(
    private readonly engine: Engine,
    gl: WebGL2RenderingContext,
    private readonly canvas: HTMLCanvasElement,
  ) {
    this.settings = new Settings(this.redraw);
    this.display = new Display(engine, gl, canvas, this.settings);
    this.hud = new Hud(engine.request("features", null));
    for (const id of ["play", "resume"]) element(id).addEventListener("click", this.play);
    for (const id of ["restart", "play-again"]) element(id).addEventListener("click", this.restart);
    element("open-settings").addEventListener("click", () => {
      this.show("settings");
    });
    addEventListener("resize", this.redraw);
    addEventListener("blur", this.pause);
    document.addEventListener("visibilitychange", this.pause);
    canvas.addEventListener("webglcontextlost", () => {
      if (!["loading", "failed"].includes(currentScreen())) this.recover().catch(showFailure);
    });
  }

  async start(onProgress: (fraction: number) => void): Promise<void> {
    await this.display.start(onProgress);
    this.show("title");
    requestAnimationFrame(this.onFrame);
  }

  readonly redraw = (): void => {
    this.needsRedraw = true;
  };

  readonly play = (): void => {
    if (["title", "settings", "paused"].includes(currentScreen())) this.enterPlay();
  };

  readonly pause = (): void => {
    if (currentScreen() === "playing") this.show("paused");
  };

  readonly restart = (): void => {
    this.engine.request("restart", null);
    this.enterPlay();
  };

  setDevice(device: Device): void {
    this.hud.setDevice(device);
  }

  runMenuCommand(command: MenuCommand): void {
    if (performance.now() > this.endedAtMs + endingDelayMs) runMenuCommand(command);
  }

  private enterPlay(): void {
    this.show("playing");
    this.input = new FrameInput();
    this.canvas.focus({ preventScroll: true });
    // The lock comes first, because full screen uses up the click that both need.
    if (document.body.dataset.device === "keyboard") this.mouse.lock();
    this.settings.applyFullScreen();
  }

  private show(screen: Screen): void {
    document.body.dataset.screen = screen;
    this.redraw();
    if (screen === "playing") return;
    for (const device of this.devices) device.release();
    focusFirstControl();
  }

  /** The simulation is not affected, so the game goes on where it was. */
  private async recover(): Promise<void> {
    const screen = currentScreen();
    const showRecovery = (fraction: number): void => {
      showProgress("The graphics were reset. Restoring them…", fraction);
    };
    showRecovery(0);
    await this.display.start(showRecovery);
    const hasLostPlayer = document.hidden || !document.hasFocus();
    this.show(screen === "playing" && hasLostPlayer ? "paused" : screen);
  }

  private readonly onFrame = (nowMs: number): void => {
    try {
      this.update(nowMs - this.lastFrameMs);
    } catch (error) {
      // A context that is lost in the middle of a frame makes GL calls throw.
      if (!this.display.isLost) {
        showFailure(new Error(`The game has stopped: ${String(error)}`));
        throw error;
      }
    }
    this.lastFrameMs = nowMs;
    requestAnimationFrame(this.onFrame);
  };

  private update(intervalMs: number): void {
    const seconds = Math.min(Math.max(intervalMs / 1000, 0), maxFrameSeconds);
    for (const device of this.devices) device.poll(seconds);
    const { input } = this;
    this.input = new FrameInput();
    if (currentScreen() === "loading" || this.display.isLost) return;
    const isPlaying = currentScreen() === "playing";
    if (isPlaying) {
      this.advance(input, seconds);
      this.display.resolution.addFrame(intervalMs);
    } else if (!this.needsRedraw) {
      return;
    }
    this.needsRedraw = false;
    const hud = this.display.draw(isPlaying);
    this.hud.show(hud);
    if (!isPlaying || !hud.ending) return;
    this.endedAtMs = performance.now();
    this.show("ended");
  }

  private advance(input: FrameInput, seconds: number): void {
    const { sensitivity, invertsLook } = this.settings;
    const { right, forward, run, crouch, jump, use, primary, secondary } = input;
    const length = Math.max(Math.hypot(right, forward), 1);
    const walk: [number, number] = [right / length, forward / length];
    const turn = input.turn * sensitivity;
    const look = input.look * sensitivity * (invertsLook ? -1 : 1);
    const step = { walk, seconds, turn, look, run, crouch, jump, grab: use };
    this.engine.request("advance", { step, primary, secondary });
  }
}

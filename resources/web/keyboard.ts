// Keys by their physical position, so that W A S D is Z Q S D on a French keyboard.
import { currentScreen } from "./dom";
import type { InputDevice, InputTarget } from "./input";
import type { MenuCommand } from "./menu";

const arrowDegreesPerSecond = 120;
/** A browser may end pointer lock first and send the Esc after, which must not close the menu that this opened. */
const escapeDelayMs = 250;
const walkKeys = ["KeyW", "KeyA", "KeyS", "KeyD"];
const menuKeys: Partial<Record<string, MenuCommand>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Space: "accept",
  Enter: "accept",
  NumpadEnter: "accept",
};
/** By `key`, which covers the number pad. */
const scrollKeys = /^(Arrow.*|PageUp|PageDown|Home|End| )$/;

/** In an iframe, keys would scroll the page around it. */
export function preventKeyScrolling(): void {
  addEventListener("keydown", (event) => {
    const isBrowserHistory = (event.metaKey || event.altKey) && /^Arrow(Left|Right)$/.test(event.key);
    if (scrollKeys.test(event.key) && !isBrowserHistory) event.preventDefault();
  });
}

export class Keyboard implements InputDevice {
  private readonly held = new Set<string>();
  private releasedAt = 0;

  constructor(private readonly target: InputTarget) {
    addEventListener("keydown", (event) => {
      this.onKeyDown(event);
    });
    addEventListener("keyup", (event) => {
      this.held.delete(event.code);
      // Firefox would click the focused button a second time.
      if (event.code === "Space") event.preventDefault();
    });
  }

  poll(seconds: number): void {
    const axis = (positive: string, negative: string): number =>
      Number(this.held.has(positive)) - Number(this.held.has(negative));
    const { input } = this.target;
    input.right += axis("KeyD", "KeyA");
    input.forward += axis("KeyW", "KeyS");
    input.turn += axis("ArrowLeft", "ArrowRight") * arrowDegreesPerSecond * seconds;
    input.look += axis("ArrowUp", "ArrowDown") * arrowDegreesPerSecond * seconds;
    input.run ||= this.held.has("ShiftLeft") || this.held.has("ShiftRight");
    // Not Ctrl as in the editor: with W it would close the tab.
    input.crouch ||= this.held.has("KeyC");
  }

  release(): void {
    this.held.clear();
    this.releasedAt = performance.now();
  }

  private onKeyDown(event: KeyboardEvent): void {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut) return;
    this.target.setDevice("keyboard");
    if (currentScreen() === "title" && walkKeys.includes(event.code)) this.target.play();
    if (currentScreen() === "playing") this.onPlayKey(event);
    else this.onMenuKey(event);
  }

  private onPlayKey(event: KeyboardEvent): void {
    // Firefox can search the page for a typed letter, and Tab would leave the game.
    if (/^(Key.|Tab)$/.test(event.code)) event.preventDefault();
    this.held.add(event.code);
    if (event.repeat) return;
    if (event.code === "Space") this.target.input.jump = true;
    if (event.code === "KeyE") this.target.input.use = true;
    if (event.code === "KeyR") this.target.restart();
    if (event.code === "Escape" || event.code === "KeyP") this.target.pause();
  }

  private onMenuKey(event: KeyboardEvent): void {
    const command = menuKeys[event.code];
    if (command) event.preventDefault();
    if (command && !(event.repeat && command === "accept")) this.target.runMenuCommand(command);
    if (event.repeat) return;
    const isEscape = event.code === "Escape" && performance.now() - this.releasedAt > escapeDelayMs;
    if (currentScreen() === "paused" && (isEscape || event.code === "KeyP")) this.target.play();
    if (currentScreen() === "ended" && event.code === "KeyR") this.target.restart();
  }
}

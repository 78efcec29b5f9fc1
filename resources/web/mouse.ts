// Mouse look with pointer lock. Where a page may not lock the pointer, dragging looks around.
import { currentScreen, element } from "./dom";
import type { InputDevice, InputTarget } from "./input";

const degreesPerPixel = 0.12;
const maxClickPixels = 4;

export class Mouse implements InputDevice {
  private readonly canvas = element("view");
  private isLockRefused = false;
  /** How far the pointer has moved since a button was pressed without the lock. */
  private dragPixels: number | undefined;

  constructor(private readonly target: InputTarget) {
    this.canvas.addEventListener("pointerdown", ({ pointerType }) => {
      target.setDevice(pointerType === "mouse" ? "keyboard" : "touch");
    });
    this.canvas.addEventListener("click", () => {
      target.play();
    });
    this.canvas.addEventListener("mousedown", ({ button }) => {
      this.onButtonDown(button);
    });
    addEventListener("mouseup", ({ button }) => {
      if (this.isLockRefused && (this.dragPixels ?? Infinity) <= maxClickPixels) this.press(button);
      this.dragPixels = undefined;
    });
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (!this.isLocked && this.dragPixels === undefined) return;
      if (this.dragPixels !== undefined) this.dragPixels += Math.hypot(movementX, movementY);
      target.input.turn -= movementX * degreesPerPixel;
      target.input.look -= movementY * degreesPerPixel;
    });
    addEventListener("contextmenu", (event) => {
      if (currentScreen() === "playing") event.preventDefault();
    });
    const blockWheel = (event: Event): void => {
      if (currentScreen() === "playing") event.preventDefault();
    };
    addEventListener("wheel", blockWheel, { passive: false });
    document.addEventListener("pointerlockerror", () => (this.isLockRefused = true));
    document.addEventListener("pointerlockchange", () => {
      this.isLockRefused = false;
      if (!this.isLocked) target.pause();
      // The lock takes a moment, in which play may have stopped.
      else if (currentScreen() !== "playing") this.release();
    });
  }

  /** The browser allows it only in answer to a click or a key, and not for a second after Esc. */
  lock(): void {
    if (this.isLocked || !("requestPointerLock" in this.canvas)) return;
    Promise.resolve(this.canvas.requestPointerLock()).catch(() => (this.isLockRefused = true));
  }

  poll(): void {
    const hint = element("look-hint");
    hint.hidden = this.isLocked || this.dragPixels !== undefined || document.body.dataset.device !== "keyboard";
  }

  release(): void {
    this.dragPixels = undefined;
    if (this.isLocked) document.exitPointerLock();
  }

  private get isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  private onButtonDown(button: number): void {
    if (currentScreen() !== "playing") return;
    if (this.isLocked) {
      this.press(button);
    } else {
      this.dragPixels = 0;
      this.lock();
    }
  }

  private press(button: number): void {
    if (button === 0) this.target.input.primary = true;
    if (button === 2) this.target.input.secondary = true;
  }
}

// Touch controls: a virtual stick wherever a finger lands on the left, dragging to look on the right, and buttons.
import { element } from "./dom";
import type { InputDevice, InputTarget } from "./input";

const stickRadius = 48;
/** Pushing the stick this far beyond its ring runs, in radii. */
const runDistance = 1.6;
const degreesPerPixel = 0.3;

interface Finger {
  start: [number, number];
  position: [number, number];
  button?: HTMLElement;
}

export class TouchControls implements InputDevice {
  private readonly fingers = new Map<number, Finger>();
  private stickFinger: Finger | undefined;
  /** The button is a toggle, since both thumbs are busy. */
  private isCrouching = false;

  constructor(private readonly target: InputTarget) {
    const layer = element("touch");
    layer.addEventListener("pointerdown", (event) => {
      this.onDown(event);
    });
    layer.addEventListener("pointermove", (event) => {
      this.onMove(event);
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      layer.addEventListener(type, ({ pointerId }) => {
        this.lift(pointerId);
      });
    }
    // A browser sends no click while another finger is down, or just after a swipe. Preventing the default stops the
    // same tap from going on to close the pause menu.
    element("touch-pause").addEventListener("touchend", (event) => {
      event.preventDefault();
      target.pause();
    });
    element("card").addEventListener("pointerdown", ({ pointerType }) => {
      target.setDevice(pointerType === "mouse" ? "keyboard" : "touch");
    });
  }

  poll(): void {
    const { input } = this.target;
    input.crouch ||= this.isCrouching;
    element("touch-crouch").classList.toggle("active", this.isCrouching);
    const { start = [0, 0], position = [0, 0] } = this.stickFinger ?? {};
    const [x, y] = [0, 1].map((axis) => (position[axis] - start[axis]) / stickRadius);
    const divisor = Math.max(Math.hypot(x, y), 1);
    input.right += x / divisor;
    input.forward -= y / divisor;
    input.run ||= divisor > runDistance;
    const pixels = (value: number): string => `${String(value)}px`;
    element("knob").style.translate = [x, y].map((value) => pixels((value / divisor) * stickRadius)).join(" ");
    const [left, top] = this.stickFinger ? start.map(pixels) : ["", ""];
    Object.assign(element("stick").style, { left, top });
  }

  release(): void {
    for (const id of this.fingers.keys()) this.lift(id);
    this.isCrouching = false;
  }

  private onDown({ pointerId, pointerType, clientX, clientY, target }: PointerEvent): void {
    if (pointerType === "mouse") {
      this.target.setDevice("keyboard");
      return;
    }
    const finger: Finger = { start: [clientX, clientY], position: [clientX, clientY] };
    this.fingers.set(pointerId, finger);
    const action = (target as HTMLElement).dataset.action;
    if (action === "jump" || action === "use" || action === "primary" || action === "secondary") {
      this.target.input[action] = true;
      finger.button = target as HTMLElement;
      finger.button.classList.add("active");
    } else if (action === "crouch") {
      this.isCrouching = !this.isCrouching;
    } else if (clientX < innerWidth / 2) {
      this.stickFinger ??= finger;
    }
  }

  private onMove({ pointerId, clientX, clientY }: PointerEvent): void {
    const finger = this.fingers.get(pointerId);
    if (!finger) return;
    if (finger !== this.stickFinger) {
      this.target.input.turn -= (clientX - finger.position[0]) * degreesPerPixel;
      this.target.input.look -= (clientY - finger.position[1]) * degreesPerPixel;
    }
    finger.position = [clientX, clientY];
  }

  private lift(pointerId: number): void {
    const finger = this.fingers.get(pointerId);
    finger?.button?.classList.remove("active");
    if (finger === this.stickFinger) this.stickFinger = undefined;
    this.fingers.delete(pointerId);
  }
}

// Gamepads with the W3C's standard mapping. Buttons are named as on an Xbox controller.
import { currentScreen } from "./dom";
import type { InputDevice, InputTarget } from "./input";
import type { MenuCommand } from "./menu";

const buttons = { a: 0, b: 1, x: 2, leftBumper: 4, leftTrigger: 6, rightTrigger: 7, start: 9, leftStick: 10 };
const directionPad: [number, MenuCommand][] = [
  [12, "up"],
  [13, "down"],
  [14, "left"],
  [15, "right"],
];
const deadZone = 0.15;
const degreesPerSecond = 200;

/** With a radial dead zone, beyond which the length runs from 0 to 1. */
function stick(x = 0, y = 0): [number, number] {
  const length = Math.hypot(x, y);
  const scale = length > deadZone ? (Math.min(length, 1) - deadZone) / (1 - deadZone) / length : 0;
  return [x * scale, y * scale];
}

/** Other devices, such as pedals, have axes that do not rest at 0, and switches that stay down. */
function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard");
  } catch {
    // The page around an iframe may forbid gamepads.
    return [];
  }
}

export class Gamepads implements InputDevice {
  private held = new Set<number>();
  /** A click on the left stick runs until the stick is let go. */
  private isRunning = false;

  constructor(private readonly target: InputTarget) {}

  poll(seconds: number): void {
    const pads = connectedPads();
    const before = this.held;
    this.held = new Set(pads.flatMap((pad) => pad.buttons.flatMap(({ pressed }, index) => (pressed ? [index] : []))));
    const wasPressed = (button: number): boolean => this.held.has(button) && !before.has(button);
    if ([...this.held].some(wasPressed)) this.target.setDevice("gamepad");
    if (currentScreen() === "playing") {
      for (const pad of pads) this.addSticks(pad, seconds);
      this.addButtons(wasPressed);
    } else {
      this.operateMenu(wasPressed);
    }
  }

  release(): void {
    this.isRunning = false;
  }

  private addSticks({ axes }: Gamepad, seconds: number): void {
    const { input } = this.target;
    const [right, back] = stick(axes[0], axes[1]);
    const [lookRight, lookDown] = stick(axes[2], axes[3]);
    if (right || back || lookRight || lookDown) this.target.setDevice("gamepad");
    input.right += right;
    input.forward -= back;
    // The speed grows with the square of the deflection, for fine aim near the centre.
    const degrees = Math.hypot(lookRight, lookDown) * degreesPerSecond * seconds;
    input.turn -= lookRight * degrees;
    input.look -= lookDown * degrees;
  }

  private addButtons(wasPressed: (button: number) => boolean): void {
    const { input } = this.target;
    this.isRunning = this.held.has(buttons.leftStick) || (this.isRunning && (input.right !== 0 || input.forward !== 0));
    input.run ||= this.isRunning || this.held.has(buttons.leftBumper);
    input.crouch ||= this.held.has(buttons.b);
    input.jump ||= wasPressed(buttons.a);
    input.use ||= wasPressed(buttons.x);
    input.primary ||= wasPressed(buttons.rightTrigger);
    input.secondary ||= wasPressed(buttons.leftTrigger);
    if (wasPressed(buttons.start)) this.target.pause();
  }

  private operateMenu(wasPressed: (button: number) => boolean): void {
    for (const [button, command] of directionPad) if (wasPressed(button)) this.target.runMenuCommand(command);
    if (wasPressed(buttons.a)) this.target.runMenuCommand("accept");
    else if (wasPressed(buttons.start) || wasPressed(buttons.b)) this.target.play();
  }
}

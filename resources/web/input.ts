// What the input devices have in common: each adds to one frame's input, and sends commands to the game.
import type { MenuCommand } from "./menu";

export type Device = "keyboard" | "gamepad" | "touch";

/** The player's input in one frame. */
export class FrameInput {
  right = 0;
  forward = 0;
  /** Degrees to the left and up, before the player's sensitivity. */
  turn = 0;
  look = 0;
  run = false;
  crouch = false;
  // These are true only in the frame of the press.
  jump = false;
  use = false;
  primary = false;
  secondary = false;
}

export interface InputTarget {
  /** Devices add presses and pointer movement to it at any time. It is replaced after each frame. */
  readonly input: FrameInput;
  /** The HUD and the list of controls follow the device that was used last. */
  setDevice(device: Device): void;
  /** Starts or resumes. It does nothing on the ending, or while loading. */
  play(): void;
  pause(): void;
  restart(): void;
  runMenuCommand(command: MenuCommand): void;
}

export interface InputDevice {
  /** Adds what is being held to the target's input. It is called in every frame, in menus too. */
  poll(seconds: number): void;
  /** Forgets what is being held, when play stops. */
  release(): void;
}

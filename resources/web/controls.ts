import type { Player } from "./player";

const degreesPerPixel = 0.12;
const degreesPerSecond = 120;

/** Keyboard and mouse input. Keys are physical codes, so W A S D work on any layout. */
export class Controls {
  private readonly held = new Set<string>();

  /** `card`, the title and help, is shown until the player locks the pointer or moves. */
  constructor(
    private readonly player: Player,
    canvas: HTMLCanvasElement,
    card: HTMLElement,
  ) {
    canvas.addEventListener("click", () => {
      // If the browser refuses pointer lock, dragging and the arrow keys still turn the view.
      canvas.requestPointerLock().catch(() => (card.hidden = true));
    });
    document.addEventListener("pointerlockchange", () => {
      card.hidden = document.pointerLockElement === canvas;
    });
    document.addEventListener("mousemove", (event) => {
      if (document.pointerLockElement !== canvas && event.buttons === 0) return;
      player.look(-event.movementX * degreesPerPixel, -event.movementY * degreesPerPixel);
    });
    window.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      this.held.add(event.code);
      if (/^(Key[WASD]|Arrow)/.test(event.code)) card.hidden = true;
      if (event.code === "Escape") card.hidden = false;
      if (event.code === "Space" && !event.repeat) player.wantsJump = true;
      if (event.code === "KeyR") player.restart();
    });
    window.addEventListener("keyup", (event) => this.held.delete(event.code));
    window.addEventListener("blur", () => {
      this.held.clear();
    });
  }

  apply(seconds: number): void {
    const axis = (plus: string, minus: string): number => Number(this.held.has(plus)) - Number(this.held.has(minus));
    this.player.moveInput.set(axis("KeyD", "KeyA"), axis("KeyW", "KeyS"));
    this.player.runs = this.held.has("ShiftLeft") || this.held.has("ShiftRight");
    const degrees = degreesPerSecond * seconds;
    this.player.look(axis("ArrowLeft", "ArrowRight") * degrees, axis("ArrowUp", "ArrowDown") * degrees);
  }
}

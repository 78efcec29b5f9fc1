import type { Player } from "./player";

const degreesPerPixel = 0.12;
const degreesPerSecond = 120;

/** The keyboard and the mouse. Keys go by their place, so W A S D lie together on any layout. */
export class Controls {
  private readonly held = new Set<string>();

  /** The card shows until the player takes the pointer or a step. */
  constructor(
    private readonly player: Player,
    canvas: HTMLCanvasElement,
    card: HTMLElement,
  ) {
    canvas.addEventListener("click", () => {
      // Where the browser refuses, dragging and the arrow keys still turn the view.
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
    const axis = (more: string, less: string): number => Number(this.held.has(more)) - Number(this.held.has(less));
    this.player.walking.set(axis("KeyD", "KeyA"), axis("KeyW", "KeyS"));
    this.player.runs = this.held.has("ShiftLeft") || this.held.has("ShiftRight");
    const degrees = degreesPerSecond * seconds;
    this.player.look(axis("ArrowLeft", "ArrowRight") * degrees, axis("ArrowUp", "ArrowDown") * degrees);
  }
}

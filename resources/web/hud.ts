// Shows the engine's HUD state, and the controls that this level needs on the current device.
import { element, elementWithText } from "./dom";
import type { Features, HudState } from "./engine";
import type { Device } from "./input";

/** Chromium can say which letters the user's keyboard has at each position. */
interface KeyboardLayout {
  getLayoutMap(): Promise<Map<string, string>>;
}

type Control = { action: string; isNeeded?: boolean } & Partial<Record<Device, string>>;

export class Hud {
  private device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  private layout = new Map<string, string>();
  private shown = "";

  constructor(private readonly features: Features) {
    element("crosshair").classList.toggle("gun", features.hasGun);
    element("touch-secondary").hidden = !features.hasGun;
    element("touch-use").hidden = !features.hasButtons && !features.hasBodies;
    this.showControls();
    (navigator as { keyboard?: KeyboardLayout }).keyboard?.getLayoutMap().then(
      (layout) => {
        this.layout = layout;
        this.showControls();
      },
      () => undefined, // An iframe may not ask, and shows the letters of a US keyboard.
    );
  }

  setDevice(device: Device): void {
    if (device === this.device) return;
    this.device = device;
    this.showControls();
  }

  show(state: HudState): void {
    const key = JSON.stringify([state, this.device]);
    if (key === this.shown) return;
    this.shown = key;
    element("crosshair").dataset.state = state.crosshair;
    element("prompt").hidden = state.prompt === "";
    element("prompt-key").hidden = !state.showsKey;
    element("prompt-key").textContent = { keyboard: this.letters("E"), gamepad: "X", touch: "Use" }[this.device];
    element("prompt-text").textContent = state.prompt;
    element("touch-primary").hidden = !state.isHolding && !this.features.hasGun;
    element("touch-primary").textContent = state.isHolding ? "Throw" : "Blue";
    element("ending-text").textContent = state.ending?.text ?? "";
    element("ending-time").textContent = state.ending?.time ?? "";
    // A screen reader announces each new element, so those that stay are kept.
    const list = element("notices");
    for (const old of Array.from(list.children)) if (!state.notices.includes(old.textContent)) old.remove();
    list.append(...state.notices.slice(list.children.length).map((text) => elementWithText("p", text)));
  }

  /** The user's letters at the positions that these have on a US keyboard. */
  private letters(usLetters: string): string {
    return usLetters.replace(/[A-Z]/g, (letter) => this.layout.get(`Key${letter}`)?.toUpperCase() ?? letter);
  }

  private showControls(): void {
    const { hasGun, hasButtons, hasBodies } = this.features;
    const controls: Control[] = [
      { action: "walk", keyboard: this.letters("W A S D"), gamepad: "Left stick", touch: "Drag on the left" },
      { action: "look", keyboard: "Mouse", gamepad: "Right stick", touch: "Drag on the right" },
      { action: "run", keyboard: "Shift", gamepad: "LB", touch: "Drag further" },
      { action: "jump", keyboard: "Space", gamepad: "A" },
      { action: "crouch", keyboard: this.letters("C"), gamepad: "B" },
      { action: "use", isNeeded: hasButtons || hasBodies, keyboard: this.letters("E"), gamepad: "X" },
      { action: "throw", isNeeded: hasBodies, keyboard: "Click", gamepad: "RT" },
      { action: "blue portal", isNeeded: hasGun, keyboard: "Click", gamepad: "RT" },
      { action: "orange portal", isNeeded: hasGun, keyboard: "Right click", gamepad: "LT" },
      { action: "restart", keyboard: this.letters("R") },
      { action: "pause", keyboard: "Esc", gamepad: "Start" },
    ];
    document.body.dataset.device = this.device;
    element("controls").replaceChildren();
    for (const { action, isNeeded = true, [this.device]: keys } of controls) {
      if (!isNeeded || keys === undefined) continue;
      const row = element("controls").appendChild(document.createElement("div"));
      row.appendChild(document.createElement("dt")).append(elementWithText("kbd", keys));
      row.append(elementWithText("dd", action));
    }
  }
}

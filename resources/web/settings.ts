// The player's settings: the form in the pause menu, which the browser remembers.
import { element, elementOf } from "./dom";
import type { Quality } from "./engine";

const storageKey = "limen-settings";
const defaults = { sensitivity: "1", fov: "70", quality: "automatic", invert: false, "full-screen": false };
type Stored = Partial<Record<string, unknown>>;

/** A browser may deny storage, as in a sandboxed iframe. The settings then last as long as the page. */
function loadStored(): Stored {
  try {
    return { ...(JSON.parse(localStorage.getItem(storageKey) ?? "{}") as Stored) };
  } catch {
    return {};
  }
}

function input(id: string): HTMLInputElement {
  return elementOf(id, HTMLInputElement);
}

export class Settings {
  private readonly qualityMenu = elementOf("quality", HTMLSelectElement);

  constructor(onChange: () => void) {
    const stored = loadStored();
    // The controls reject or clamp a stored value that is not valid.
    for (const [id, fallback] of Object.entries(defaults)) {
      const value = typeof stored[id] === typeof fallback ? stored[id] : fallback;
      Object.assign(element(id), typeof value === "boolean" ? { checked: value } : { value });
    }
    this.qualityMenu.selectedIndex = Math.max(this.qualityMenu.selectedIndex, 0);
    element("full-screen").hidden = element("full-screen-label").hidden = !document.fullscreenEnabled;
    this.showValues();
    element("settings").addEventListener("input", ({ target }) => {
      this.showValues();
      this.save();
      if (target === element("full-screen")) this.applyFullScreen();
      onChange();
    });
  }

  get sensitivity(): number {
    return input("sensitivity").valueAsNumber;
  }
  /** In degrees, across the shorter side of the page. */
  get fov(): number {
    return input("fov").valueAsNumber;
  }
  get quality(): Quality | "automatic" {
    return this.qualityMenu.value as Quality | "automatic";
  }
  get invertsLook(): boolean {
    return input("invert").checked;
  }

  /** Browsers enter full screen only in answer to a click or a key, so this is called again whenever play starts. */
  applyFullScreen(): void {
    if (!document.fullscreenEnabled || input("full-screen").checked === (document.fullscreenElement !== null)) return;
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
    change.catch(console.warn);
  }

  private showValues(): void {
    element("sensitivity-value").textContent = `×${this.sensitivity.toFixed(1)}`;
    element("fov-value").textContent = `${String(this.fov)}°`;
  }

  private save(): void {
    const values = Object.entries(defaults).map(([id, fallback]) => {
      const control = element(id) as HTMLInputElement;
      return [id, typeof fallback === "boolean" ? control.checked : control.value];
    });
    try {
      localStorage.setItem(storageKey, JSON.stringify(Object.fromEntries(values)));
    } catch (error) {
      console.warn("The settings cannot be remembered.", error);
    }
  }
}

// Operates the card's buttons and settings from the arrow keys or a gamepad.
import { element } from "./dom";

export type MenuCommand = "up" | "down" | "left" | "right" | "accept";

function visibleControls(): HTMLElement[] {
  const all = element("card").querySelectorAll<HTMLElement>("button, input, select");
  return Array.from(all).filter((control) => control.offsetParent !== null);
}

/** Scrolls only the card. The browser would also scroll the page around an iframe. */
function focus(control: HTMLElement): void {
  const card = element("card");
  control.focus({ preventScroll: true });
  card.scrollTop = control.offsetTop - card.clientHeight / 2;
}

/** Leaves the focus alone if the page does not have it, so that an embedded game never takes it. */
export function focusFirstControl(): void {
  const first = visibleControls().at(0);
  if (first && (window === top || document.hasFocus())) focus(first);
}

/** Returns false for a control that has no range of values. */
function adjust(control: HTMLElement, direction: number): boolean {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + direction + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && control.type === "range") {
    control.valueAsNumber += direction * Number(control.step);
  } else {
    return false;
  }
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

export function runMenuCommand(command: MenuCommand): void {
  const controls = visibleControls();
  const index = Math.max(controls.indexOf(document.activeElement as HTMLElement), 0);
  const control = controls.at(index);
  if (!control) return;
  if (command === "accept") {
    if (!(control instanceof HTMLSelectElement && adjust(control, 1))) control.click();
    return;
  }
  const direction = command === "up" || command === "left" ? -1 : 1;
  if ((command === "left" || command === "right") && adjust(control, direction)) return;
  focus(controls[(index + direction + controls.length) % controls.length]);
}

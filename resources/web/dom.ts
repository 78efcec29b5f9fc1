// Access to the elements of page.html. Text from the level only ever goes into `textContent`.

/** What the page shows. page.css hides what does not belong to it. */
export type Screen = "loading" | "title" | "settings" | "playing" | "paused" | "ended" | "failed";

export function element(id: string): HTMLElement {
  return elementOf(id, HTMLElement);
}

export function elementOf<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export function elementWithText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function currentScreen(): Screen {
  return document.body.dataset.screen as Screen;
}

export function showProgress(status: string, fraction: number): void {
  document.body.dataset.screen = "loading";
  element("status").textContent = status;
  elementOf("progress", HTMLProgressElement).value = fraction;
}

export function showFailure(error: unknown): void {
  document.body.dataset.screen = "failed";
  element("status").textContent = error instanceof Error ? error.message : String(error);
  if (document.pointerLockElement) document.exitPointerLock();
}

/** Lets the browser paint. Unlike a frame callback, it also resolves in a tab that is not shown. */
export function yieldToBrowser(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

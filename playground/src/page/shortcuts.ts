import { button, byId, part } from "./dom";

/** Has each button answer to the keys that it names in aria-keyshortcuts, before the editor can. */
export function wireShortcuts(): void {
  button("help").onclick = () => byId("help-dialog", HTMLDialogElement).showModal();
  addEventListener("keydown", pressButton, { capture: true });
}

function pressButton(event: KeyboardEvent): void {
  if (event.altKey || event.shiftKey || document.querySelector("dialog[open]")) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const keys = event.ctrlKey || event.metaKey ? `Control+${key}` : key;
  const target = part("app").querySelector<HTMLElement>(`button[aria-keyshortcuts="${CSS.escape(keys)}"]`);
  if (!target) return;
  event.preventDefault();
  event.stopPropagation();
  // A size or a seed that is still being typed counts.
  if (event.target instanceof HTMLInputElement) {
    event.target.blur();
    event.target.focus();
  }
  target.click();
}

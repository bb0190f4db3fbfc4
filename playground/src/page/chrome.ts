// What belongs to the page and not to any program: the theme, the text size, and the keyboard shortcuts.

import { button, byId, part } from "./dom";

const themeKey = "parl.v1.theme";
const root = document.documentElement;

export function wireChrome(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = remembered();
  const apply = () => {
    root.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
    button("theme").ariaPressed = String(root.dataset.theme === "dark");
  };
  apply();
  systemIsDark.onchange = apply;
  button("theme").onclick = () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
    remembered(chosen);
  };
  button("large").onclick = () => {
    button("large").ariaPressed = String(root.classList.toggle("large"));
  };
  button("help").onclick = () => byId("help-dialog", HTMLDialogElement).showModal();

  // Each button names its own shortcut. This listener comes before the editor's.
  addEventListener(
    "keydown",
    (event) => {
      if (event.altKey || event.shiftKey || document.querySelector("dialog[open]")) return;
      const keys =
        (event.ctrlKey || event.metaKey ? "Control+" : "") +
        (event.key.length === 1 ? event.key.toUpperCase() : event.key);
      const target = [...part("app").querySelectorAll("button")].find(
        (each) => each.getAttribute("aria-keyshortcuts") === keys,
      );
      if (!target) return;
      event.preventDefault();
      event.stopPropagation();
      // A size or a seed that is still being typed counts.
      if (event.target instanceof HTMLInputElement) {
        event.target.blur();
        event.target.focus();
      }
      target.click();
    },
    { capture: true },
  );
}

/** Returns the stored theme, after storing one if it is given. */
function remembered(theme?: string): string | undefined {
  try {
    if (theme) localStorage.setItem(themeKey, theme);
    return localStorage.getItem(themeKey) ?? undefined;
  } catch {
    return theme; // storage is turned off
  }
}

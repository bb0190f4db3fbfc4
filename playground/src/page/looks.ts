// The theme and the size of the text, which are remembered.

import { button, setPressed } from "./dom";
import { readText, writeText } from "./storage";

const [themeKey, largeKey] = ["parl.v1.theme", "parl.v2.large"];
const root = document.documentElement;

export function wireTheme(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  let chosen = readText("localStorage", themeKey);
  const apply = () => {
    root.dataset.theme = chosen ?? (systemIsDark.matches ? "dark" : "light");
    setPressed(button("theme"), root.dataset.theme === "dark");
  };
  apply();
  systemIsDark.onchange = apply;
  button("theme").onclick = () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
    writeText("localStorage", themeKey, chosen);
  };
}

export function wireTextSize(): void {
  const apply = (isLarge: boolean) => setPressed(button("large"), root.classList.toggle("large", isLarge));
  apply(readText("localStorage", largeKey) === "true");
  button("large").onclick = () => {
    const isLarge = !root.classList.contains("large");
    apply(isLarge);
    writeText("localStorage", largeKey, String(isLarge));
  };
}

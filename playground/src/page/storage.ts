// The browser's storage, which may be full, or turned off altogether.

/** Every tab shares localStorage. Each has a sessionStorage of its own, which outlives a reload. */
type Area = "localStorage" | "sessionStorage";

export function readText(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the text was stored. */
export function writeText(area: Area, key: string, text: string): boolean {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function readJSON(area: Area, key: string): unknown {
  try {
    return JSON.parse(readText(area, key) ?? "null");
  } catch {
    return null;
  }
}

export function writeJSON(area: Area, key: string, value: unknown): boolean {
  return writeText(area, key, JSON.stringify(value));
}

export function sharedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

// The visitor's own programs, kept in the browser.
//
// Each has a key of its own, and a tab writes over a program only if that is still as the tab
// last saw it. Otherwise it saves a copy. So nothing that one tab does can lose another's work.

import type { Work } from "../go/protocol";

const programPrefix = "parl.v1.program.";
const lastKey = "parl.v1.last";
const tabKey = "parl.v1.tab";

/** A work, and its key if it is the visitor's own. An example or a link has none until it is edited. */
export interface Opened {
  work: Work;
  key?: string;
}

type Area = "localStorage" | "sessionStorage";

/** A browser may refuse all storage, and then nothing is stored. */
function read(area: Area, key: string): unknown {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function write(area: Area, key: string, value: unknown): boolean {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(programPrefix));
  } catch {
    return [];
  }
}

export class Shelf {
  /** What the browser would not store. It lasts as long as the page. */
  private readonly unsaved = new Map<string, Work>();
  /** The open program as storage last held it. */
  private seen = "";

  constructor(private readonly blank: Work) {}

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  isSaved(key: string): boolean {
    return !this.unsaved.has(key);
  }

  programs(): Required<Opened>[] {
    const keys = new Set([...storedKeys(), ...this.unsaved.keys()]);
    return [...keys]
      .flatMap((key) => this.get(key) ?? [])
      .sort((a, b) => a.work.name.localeCompare(b.work.name, "en", { numeric: true }));
  }

  get(key: string): Required<Opened> | undefined {
    const work = this.unsaved.get(key) ?? this.asWork(read("localStorage", key));
    return work && { key, work };
  }

  /** Returns what this tab had open before a reload, or else what any tab had open last. */
  resume(): Opened | undefined {
    const left = read("sessionStorage", tabKey) ?? read("localStorage", lastKey);
    if (typeof left === "string") return this.get(left);
    const work = this.asWork(left);
    return work && { work };
  }

  /** Notes that this tab now shows a program. */
  open({ key, work }: Opened): void {
    write("sessionStorage", tabKey, key ?? work);
    if (key === undefined) return;
    write("localStorage", lastKey, key);
    this.seen = this.stored(key);
  }

  /** Saves the open program, and returns it: under a new key and name if it may not take the old. */
  save({ key, work }: Opened): Required<Opened> {
    if (key === undefined || this.stored(key) !== this.seen) {
      key = programPrefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
      work = { ...work, name: this.freeName(work.name) };
    }
    if (write("localStorage", key, work)) this.unsaved.delete(key);
    else this.unsaved.set(key, work);
    this.open({ key, work });
    return { key, work };
  }

  remove(key: string): void {
    this.unsaved.delete(key);
    if (storedKeys().includes(key)) localStorage.removeItem(key);
  }

  private stored(key: string): string {
    return JSON.stringify(read("localStorage", key));
  }

  private asWork(value: unknown): Work | undefined {
    const isWork = typeof value === "object" && value !== null && "text" in value && typeof value.text === "string";
    return isWork ? { ...this.blank, ...(value as Partial<Work>) } : undefined;
  }

  private freeName(wanted: string): string {
    const taken = new Set(this.programs().map(({ work }) => work.name));
    let name = wanted;
    for (let n = 2; taken.has(name); n++) name = `${wanted} ${n}`;
    return name;
  }
}

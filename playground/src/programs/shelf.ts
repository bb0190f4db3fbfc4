// The visitor's own programs, kept in the browser.
//
// Tabs share the storage and cannot lock it, so none ever writes over a value. Each edit is a new version under a new
// key, and a tab removes only a version that it has shown. So no tab can destroy text that its visitor has not seen,
// in whatever order things happen.

import type { Work } from "../go/protocol";
import { readJSON, sharedKeys, writeJSON } from "../page/storage";

/** A key is parl.v2.program.ID.VERSION. The first release wrote parl.v1.program.ID, and changed it in place. */
const programKey = /^parl\.v[12]\.program\.([^.]*)/;

/** One state of a program. */
export interface Version {
  key: string;
  work: Work;
}

/** A version that the browser has not stored yet, and the stored one whose place it is to take. */
interface Unsaved extends Version {
  replaces: Version | undefined;
}

/** How a version stands now. Only another tab can have changed or deleted it. */
export type Standing = "saved" | "unsaved" | "changed" | "deleted";

/** Returns what the keys of all a program's versions have in common. */
export function programID(key: string): string | undefined {
  return programKey.exec(key)?.[1];
}

export class Shelf {
  private readonly unsaved = new Map<string, Unsaved>();

  constructor(private readonly blank: Work) {}

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  /** Lists the programs by name. Tabs that act at the same moment can choose one name, so those are told apart here. */
  programs(): Version[] {
    const taken = new Set<string>();
    const named = this.versions().map(({ key, work }) => {
      const name = freeName(work.name, taken);
      taken.add(name);
      return { key, work: { ...work, name } };
    });
    return named.sort((a, b) => a.work.name.localeCompare(b.work.name, "en", { numeric: true }));
  }

  /** Returns a version, or else the one that has taken its place. */
  find(key: string): Version | undefined {
    const versions = this.programs().filter((version) => programID(version.key) === programID(key));
    return versions.find((version) => version.key === key) ?? versions[0];
  }

  isUnsaved(key: string): boolean {
    return this.unsaved.has(key);
  }

  standing(version: Version): Standing {
    if (this.isUnsaved(version.key)) return "unsaved";
    if (this.isStored(version)) return "saved";
    return this.find(version.key) ? "changed" : "deleted";
  }

  /** Saves the edit of a version, or a new program. If another tab has edited that version too, this one is new. */
  save(work: Work, edited?: Version): Version {
    const replaces = edited && this.release(edited);
    const others = this.programs().filter(({ key }) => key !== replaces?.key);
    const editedID = edited && programID(edited.key);
    const id = editedID && !others.some(({ key }) => programID(key) === editedID) ? editedID : randomID();
    const name = freeName(work.name, new Set(others.map((other) => other.work.name)));
    const version = { key: `parl.v2.program.${id}.${randomID()}`, work: { ...work, name } };
    this.unsaved.set(version.key, { ...version, replaces });
    this.storeUnsaved();
    return version;
  }

  /** Deletes a version, but none that another tab has made since. */
  remove(version: Version): void {
    const stored = this.release(version);
    if (stored) localStorage.removeItem(stored.key);
    this.storeUnsaved();
  }

  /** Stores whatever there is room for now. */
  storeUnsaved(): void {
    for (const version of this.unsaved.values()) {
      if (this.store(version)) this.unsaved.delete(version.key);
    }
  }

  /** Reads a stored work. What an earlier release did not write takes its default. */
  asWork(value: unknown): Work | undefined {
    const isWork = typeof value === "object" && value !== null && "text" in value && typeof value.text === "string";
    return isWork ? { ...this.blank, ...(value as Partial<Work>) } : undefined;
  }

  private store({ key, work, replaces }: Unsaved): boolean {
    const old = replaces && this.isStored(replaces) ? replaces : undefined;
    const fitsBeside = writeJSON("localStorage", key, work);
    if (!old) return fitsBeside;
    const oldValue = readJSON("localStorage", old.key);
    localStorage.removeItem(old.key);
    if (fitsBeside || writeJSON("localStorage", key, work)) return true;
    writeJSON("localStorage", old.key, oldValue);
    return false;
  }

  /** Stops trying to store a version, and returns what the storage holds for it. */
  private release(version: Version): Version | undefined {
    const stored = this.isUnsaved(version.key) ? this.unsaved.get(version.key)?.replaces : version;
    this.unsaved.delete(version.key);
    return stored && this.isStored(stored) ? stored : undefined;
  }

  /** Compares the text too, because a tab that still runs the first release may have changed it. */
  private isStored({ key, work }: Version): boolean {
    return this.asWork(readJSON("localStorage", key))?.text === work.text;
  }

  private versions(): Version[] {
    const unsaved = [...this.unsaved.values()];
    const isReplaced = (key: string) =>
      unsaved.some(({ replaces }) => replaces?.key === key && this.isStored(replaces));
    const keys = sharedKeys().filter((key) => programKey.test(key) && !isReplaced(key));
    const stored = keys.sort().flatMap((key) => {
      const work = this.asWork(readJSON("localStorage", key));
      return work ? [{ key, work }] : [];
    });
    return [...stored, ...unsaved];
  }
}

function randomID(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function freeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted} ${n}`;
  return name;
}

// The program that is open: where it came from, and keeping it on the shelf.

import type { Catalogue, Work } from "../go/protocol";
import { complain, tell, withdraw } from "../page/notice";
import { readJSON, writeJSON } from "../page/storage";
import { programID, Shelf, type Standing, type Version } from "./shelf";

const firstExample = "rainbow";
/** These hold the key of the program that any tab had open last, and what this tab has open. */
const [lastKey, tabKey] = ["parl.v1.last", "parl.v1.tab"];
/** This holds the open program while the shelf has no room for it. */
const unsavedKey = "parl.v2.unsaved";
/** No event tells of all the ways in which room can be made, so an unsaved program is also tried this often. */
const retryInterval = 2000;

export interface DeskEvents {
  /** One of the visitor's own programs is about to be put away. */
  closing: (id: string) => void;
  /** Another program is open. It has an id if it is the visitor's own, and may be one that they have yet to see. */
  opened: (id: string | undefined, isUnseen: boolean) => void;
  changed: (change: Partial<Work>) => void;
  /** The list of programs, or how one of them stands, may have changed. */
  shelfChanged: () => void;
}

export class Desk {
  readonly blank: Work;
  readonly shelf: Shelf;
  work: Work;
  /** What the shelf holds of the work. An example or a link has no version until it is edited. */
  version: Version | undefined;
  standing: Standing | undefined;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly events: DeskEvents,
  ) {
    const size = { width: catalogue.defaultSize, height: catalogue.defaultSize };
    this.blank = {
      name: "untitled",
      text: "",
      dialect: "",
      format: "",
      optimise: false,
      ...size,
      seed: "",
      listing: "",
    };
    this.shelf = new Shelf(this.blank);
    this.work = this.blank;
  }

  /** Starts to follow what other tabs do. */
  watch(): void {
    const catchUp = () => {
      this.shelf.storeUnsaved();
      this.review();
    };
    addEventListener("storage", catchUp);
    addEventListener("pageshow", catchUp);
    setInterval(() => {
      if (this.shelf.hasUnsaved) catchUp();
    }, retryInterval);
    addEventListener("beforeunload", (event) => {
      catchUp();
      if (this.shelf.hasUnsaved) event.preventDefault();
    });
  }

  /** Opens what this tab had open before a reload, or else what any tab had open last, or else an example. */
  resume(): void {
    const left = readJSON("sessionStorage", tabKey) ?? readJSON("localStorage", lastKey);
    const version = typeof left === "string" ? this.shelf.find(left) : undefined;
    const unsaved = this.shelf.asWork(readJSON("sessionStorage", unsavedKey));
    if (unsaved) this.adopt(unsaved);
    else if (version) this.openOwn(version);
    else this.open(this.shelf.asWork(left) ?? this.example(firstExample));
  }

  example(name: string): Work {
    return { ...this.blank, name, text: this.catalogue.examples.find((example) => example.name === name)?.text ?? "" };
  }

  /** Opens a work that is not on the shelf. */
  open(work: Work): void {
    this.lay(work, undefined, true);
  }

  openOwn(version: Version): void {
    this.lay(version.work, version, false);
  }

  /** Puts a work on the shelf, unless it is there already, and opens it. */
  adopt(work: Work): void {
    const twin = this.shelf.programs().find((own) => own.work.name === work.name && own.work.text === work.text);
    const version = twin ?? this.shelf.save(work);
    this.lay(version.work, version, true);
  }

  /** Changes the work. To change anything but its settings makes it the visitor's own. */
  change(change: Partial<Work>): void {
    withdraw("action");
    forgetLink();
    this.work = { ...this.work, ...change };
    if (this.version || (change.text ?? change.listing ?? change.name) !== undefined) this.save();
    this.review();
    this.events.changed(change);
  }

  /** Deletes the open program as this tab shows it, and opens another. */
  remove(): void {
    if (!this.version) return;
    const { key, work } = this.version;
    this.shelf.remove(this.version);
    const newer = this.shelf.find(key);
    const next = newer ?? this.shelf.programs()[0];
    if (next) this.openOwn(next);
    else this.open(this.blank);
    if (newer) tell(`Another tab has changed “${work.name}” meanwhile, so this newer version is kept.`);
  }

  private lay(work: Work, version: Version | undefined, isUnseen: boolean): void {
    const closedID = this.version && programID(this.version.key);
    if (closedID) this.events.closing(closedID);
    withdraw("action");
    withdraw("file");
    this.work = { ...work, text: withEditorLineEnds(work.text), listing: withEditorLineEnds(work.listing) };
    this.version = version;
    if (version) writeJSON("localStorage", lastKey, version.key);
    this.review();
    this.events.opened(version && programID(version.key), isUnseen);
  }

  private save(): void {
    const edited = this.version;
    const isExample = !edited && this.catalogue.examples.some(({ name }) => name === this.work.name);
    this.version = this.shelf.save(isExample ? { ...this.work, name: `my ${this.work.name}` } : this.work, edited);
    this.work = this.version.work;
    writeJSON("localStorage", lastKey, this.version.key);
    if (edited && programID(edited.key) !== programID(this.version.key)) {
      tell(`Another tab has changed this program, so yours is now “${this.work.name}”.`);
    }
  }

  /** Finds out how the open program stands, and leaves a note of it for a reload. */
  private review(): void {
    const standing = this.version && this.shelf.standing(this.version);
    if (standing === "unsaved" && this.standing !== "unsaved") {
      complain("this browser's storage is full or turned off, so download your program before you leave", "storage");
    }
    if (!this.shelf.hasUnsaved) withdraw("storage");
    this.standing = standing;
    writeJSON("sessionStorage", tabKey, this.version && standing !== "deleted" ? this.version.key : this.work);
    writeJSON("sessionStorage", unsavedKey, standing === "unsaved" ? this.work : null);
    this.events.shelfChanged();
  }
}

function withEditorLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Takes a share link out of the address, which would else win over the visitor's work on a reload. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

// The program that is open: where it came from, its name and settings, and saving it.

import { button, input, optionGroup, part, select } from "../page/dom";
import { attempt, complain, tell } from "../page/notice";
import type { Catalogue, Work } from "../go/protocol";
import { type Opened, Shelf } from "./shelf";

const firstExample = "rainbow";
const examplePrefix = "example:";

export interface DeskEvents {
  /** Shows a text, and returns it as the editor has it. */
  open: (text: string) => string;
  opened: (isOwn: boolean) => void;
  changed: (change: Partial<Work>) => void;
}

export class Desk {
  private readonly blank: Work;
  private readonly shelf: Shelf;
  private current: Opened;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly events: DeskEvents,
  ) {
    const size = catalogue.defaultSize;
    this.blank = {
      name: "untitled",
      text: "",
      dialect: "",
      format: "",
      optimise: false,
      width: size,
      height: size,
      seed: "",
    };
    this.shelf = new Shelf(this.blank);
    this.current = { work: this.blank };
    this.wirePrograms();
    this.wireSettings();
    addEventListener("storage", () => this.showPrograms());
    addEventListener("beforeunload", (event) => {
      if (this.shelf.hasUnsaved) event.preventDefault();
    });
  }

  get work(): Work {
    return this.current.work;
  }

  /** Opens what the visitor had open before, or else an example. */
  resume(): void {
    this.open(this.shelf.resume() ?? this.example(firstExample));
  }

  open({ key, work }: Opened): void {
    this.current = { ...(key && { key }), work: { ...work, text: this.events.open(work.text) } };
    this.shelf.open(this.current);
    select("language").value = work.format ? `format:${work.format}` : `dialect:${work.dialect}`;
    input("optimise").checked = work.optimise;
    input("width").value = String(work.width);
    input("height").value = String(work.height);
    input("seed").value = work.seed;
    this.showPrograms();
    this.events.opened(key !== undefined);
  }

  /** Changes the work. To change its text or its name makes it the visitor's own. */
  change(change: Partial<Work>): void {
    const { key } = this.current;
    const wasSaved = key === undefined || this.shelf.isSaved(key);
    this.current.work = { ...this.work, ...change };
    forgetLink();
    if (key === undefined && change.text === undefined && change.name === undefined) {
      this.shelf.open(this.current);
    } else {
      const isExample = key === undefined && this.catalogue.examples.some(({ name }) => name === this.work.name);
      if (isExample) this.current.work.name = `my ${this.work.name}`;
      const saved = (this.current = this.shelf.save(this.current));
      const isSaved = this.shelf.isSaved(saved.key);
      if (key !== undefined && key !== saved.key)
        tell(`Another tab has changed this program, so yours is now “${saved.work.name}”.`);
      if (wasSaved && !isSaved)
        complain("this browser's storage is full or turned off, so download your program before you leave");
      if (key !== saved.key || wasSaved !== isSaved || change.name !== undefined) this.showPrograms();
    }
    this.events.changed(change);
  }

  private example(name: string): Opened {
    const text = this.catalogue.examples.find((example) => example.name === name)?.text ?? "";
    return { work: { ...this.blank, name, text } };
  }

  private choose(opened: Opened): void {
    forgetLink();
    this.open(opened);
  }

  private showPrograms(): void {
    const { key, work } = this.current;
    const own = this.shelf.programs().map((program) => new Option(program.work.name, program.key));
    const examples = this.catalogue.examples.map(({ name, summary }) =>
      Object.assign(new Option(name, examplePrefix + name), { title: summary }),
    );
    const example = this.catalogue.examples.find(({ name, text }) => name === work.name && text === work.text);
    const value = key ?? (example ? examplePrefix + example.name : "");
    const isListed = [...own, ...examples].some((option) => option.value === value);
    select("programs").replaceChildren(
      ...(isListed ? [] : [new Option(work.name, value)]),
      ...(own.length > 0 ? [optionGroup("Your programs", own)] : []),
      optionGroup("Examples", examples),
    );
    select("programs").value = value;
    if (document.activeElement !== input("name")) input("name").value = work.name;
    button("delete").hidden = key === undefined;
    const isLost = key !== undefined && !this.shelf.isSaved(key);
    part("saved").textContent =
      key === undefined ? "Edit to keep a copy" : isLost ? "Not saved" : "Saved in this browser";
    part("saved").classList.toggle("bad", isLost);
  }

  private wirePrograms(): void {
    select("programs").onchange = () => {
      const { value } = select("programs");
      const opened = value.startsWith(examplePrefix)
        ? this.example(value.slice(examplePrefix.length))
        : this.shelf.get(value);
      if (opened) this.choose(opened);
    };
    button("new").onclick = () => this.choose({ work: this.blank });
    button("open").onclick = () => input("file").click();
    input("file").onchange = attempt(async () => {
      const file = input("file").files?.[0];
      input("file").value = "";
      if (file) await this.openFile(file);
    });
    button("delete").onclick = () => {
      const { key, work } = this.current;
      if (key === undefined || !confirm(`Delete “${work.name}” from this browser?`)) return;
      this.shelf.remove(key);
      this.choose(this.shelf.programs()[0] ?? { work: this.blank });
    };
    input("name").onchange = () => {
      this.change({ name: input("name").value.trim() || this.blank.name });
      input("name").value = this.work.name;
    };
  }

  private async openFile(file: File): Promise<void> {
    const { maxText, formats } = this.catalogue;
    if (file.size > maxText) throw new Error(`that file is larger than the limit of ${maxText >> 20} MiB`);
    // Unlike file.text(), a FileReader heeds a byte order mark.
    const reader = new FileReader();
    await new Promise((resolve, reject) => {
      reader.onload = resolve;
      reader.onerror = () => reject(new Error(`the file ${file.name} could not be read`));
      reader.readAsText(file);
    });
    const format = /\.parir$/i.test(file.name) ? (formats[0]?.name ?? "") : "";
    this.choose({
      work: { ...this.blank, name: file.name.replace(/\.\w+$/, ""), text: reader.result as string, format },
    });
  }

  private wireSettings(): void {
    const { dialects, formats, maxSize } = this.catalogue;
    select("language").replaceChildren(
      new Option("automatic", "dialect:"),
      optionGroup(
        "Dialect of PArL",
        dialects.map(({ name, summary }) => Object.assign(new Option(name, `dialect:${name}`), { title: summary })),
      ),
      optionGroup(
        "Format of a listing",
        formats.map(({ name }) => new Option(`${name} listing`, `format:${name}`)),
      ),
    );
    select("language").onchange = () => {
      const [kind, name = ""] = select("language").value.split(":");
      this.change(kind === "format" ? { dialect: "", format: name } : { dialect: name, format: "" });
    };
    input("optimise").onchange = () => this.change({ optimise: input("optimise").checked });
    input("seed").onchange = () => this.change({ seed: input("seed").value.trim() });
    for (const side of ["width", "height"] as const) {
      input(side).max = String(maxSize);
      input(side).onchange = () => {
        if (input(side).validity.valid) this.change({ [side]: input(side).valueAsNumber });
        else complain(`the display's ${side} is a whole number from 1 to ${maxSize}`);
        input(side).value = String(this.work[side]);
      };
    }
  }
}

/** Takes a share link out of the address, which would else win over the visitor's work on a reload. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

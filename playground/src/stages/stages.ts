// The tabs that show what each stage of the compiler makes.

import { EditorState, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { highlighting } from "../editor/highlighting";
import type { Language } from "../editor/language";
import { linesInView, markLines, pointing, reveal } from "../editor/lines";
import { basics, mount } from "../editor/look";
import { button, byId, part, setPressed } from "../page/dom";
import { download } from "../programs/files";
import type { View, Work } from "../go/protocol";

export interface StagesEvents {
  saveListing: (bare: boolean) => void;
  chosen: () => void;
  pointedAt: (sourceLine: number) => void;
}

export class Stages {
  /** The name of the tab that is open. */
  chosen = "listing";
  private readonly tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];
  private readonly code = mount(part("stage-text"));
  private readonly tree = byId("tree", HTMLImageElement);
  private shown = { name: "", text: "" };
  private source: Text | undefined;
  private sourceLines: number[] = [];

  constructor(
    private readonly listingLanguage: Language,
    private readonly events: StagesEvents,
  ) {
    this.tabs.forEach((tab, index) => {
      tab.onclick = () => this.choose(tab);
      tab.onkeydown = (event) => {
        const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
        const next = wanted === undefined ? undefined : this.tabs.at(wanted % this.tabs.length);
        if (!next) return;
        event.preventDefault();
        next.focus();
        this.choose(next);
      };
    });
    button("fit-tree").onclick = () => {
      setPressed(button("fit-tree"), this.tree.classList.toggle("fitted"));
    };
    button("save-bare").onclick = () => events.saveListing(true);
  }

  get showsListing(): boolean {
    return this.shown.name === "listing" && this.shown.text !== "";
  }

  private choose(tab: HTMLElement): void {
    for (const other of this.tabs) {
      other.setAttribute("aria-selected", String(other === tab));
      other.tabIndex = other === tab ? 0 : -1;
    }
    part("stage").setAttribute("aria-labelledby", tab.id);
    this.chosen = tab.id.replace("tab-", "");
    this.events.chosen();
  }

  show({ text, note, sourceLines = [] }: View, source: Text, work: Work): void {
    const name = this.chosen;
    const isTree = name === "tree";
    [this.source, this.sourceLines] = [source, sourceLines];
    part("comparison").hidden = name !== "diff";
    part("stage-note").textContent = note;
    part("stage-text").hidden = isTree || !text;
    part("stage-picture").hidden = button("fit-tree").hidden = !isTree || !text;
    button("save-stage").hidden = !text || (note !== "" && name !== "listing");
    button("save-bare").hidden = !text || name !== "listing";
    button("save-stage").onclick = () => {
      if (isTree) download(work, "svg", text);
      else if (name === "listing") this.events.saveListing(false);
      else download(work, `${name}.txt`, `${text}\n`);
    };

    if (name !== this.shown.name) {
      this.code.setState(
        EditorState.create({
          extensions: [
            basics(`The program's ${name}`),
            EditorState.readOnly.of(true),
            name === "listing" ? this.listing() : [],
          ],
        }),
      );
      this.shown = { name, text: "" };
    }
    if (text === this.shown.text) return;
    if (isTree) {
      URL.revokeObjectURL(this.tree.src);
      this.tree.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    } else {
      const { scrollTop } = this.code.scrollDOM;
      this.code.dispatch({ changes: { from: 0, to: this.code.state.doc.length, insert: text } });
      this.code.scrollDOM.scrollTop = scrollTop;
    }
    this.shown.text = text;
  }

  /** Lights up the instructions of a source line. */
  link(sourceLine: number, scroll: boolean): void {
    if (!this.showsListing) return;
    const linked: number[] = [];
    this.sourceLines.forEach((line, address) => {
      if (line === sourceLine && line > 0) linked.push(address + 1);
    });
    markLines(this.code, { linked });
    if (scroll) reveal(this.code, linked[0]);
  }

  /** Marks the instruction at which the machine stands. */
  standAt(address: number | undefined, mark: "next" | "failed"): void {
    if (!this.showsListing) return;
    const rows = address === undefined ? [] : [address + 1];
    markLines(this.code, { next: [], failed: [], [mark]: rows });
    reveal(this.code, rows[0]);
  }

  private listing(): Extension {
    return [
      lineNumbers({ formatNumber: (row) => String(row - 1) }),
      highlighting(this.listingLanguage),
      EditorView.decorations.of((view) => this.captions(view)),
      pointing((row) => this.events.pointedAt(this.sourceLines[row - 1] ?? 0)),
    ];
  }

  /** Writes each source line beside the first of its instructions. */
  private captions(view: EditorView) {
    const captions = [];
    const [first, last] = linesInView(view);
    for (let row = first; row <= last; row++) {
      const line = this.sourceLines[row - 1];
      if (!line || line === this.sourceLines[row - 2] || !this.source) continue;
      const { from, length } = view.state.doc.line(row);
      const caption = `${line}: ${this.source.line(line).text.trim().slice(0, 120)}`;
      captions.push(
        Decoration.line({ attributes: { "data-source": caption, style: `--length: ${length + 3}ch` } }).range(from),
      );
    }
    return Decoration.set(captions);
  }
}

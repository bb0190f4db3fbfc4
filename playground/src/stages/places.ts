import type { EditorView } from "@codemirror/view";
import { markLines, reveal } from "../editor/lines";
import type { Place } from "../go/protocol";
import type { Stages } from "./stages";

/** Marks one place in both the editor and the listing: the line that is pointed at, and the one that runs next. */
export class Places {
  private linkedLine = 0;
  private marked = "";

  constructor(
    private readonly editor: EditorView,
    private readonly stages: Stages,
  ) {}

  /** Lights up a source line and its instructions, and brings them into sight on the other side. */
  link(line: number, other: "source" | "listing"): void {
    this.linkedLine = line;
    markLines(this.editor, { linked: this.stages.showsListing ? [line] : [] });
    this.stages.link(line, other === "listing");
    if (other === "source") reveal(this.editor, line);
  }

  standAt(place: Place | undefined, mark: "next" | "failed"): void {
    const marked = JSON.stringify([place, mark]);
    if (marked === this.marked) return;
    this.marked = marked;
    const line = place ? place.listingLine || place.sourceLine : 0;
    markLines(this.editor, { next: [], failed: [], [mark]: [line] });
    reveal(this.editor, line);
    this.stages.standAt(place?.address, mark);
  }

  /** Follows a new text in the listing, which has lost its marks. */
  renew(): void {
    this.stages.link(this.linkedLine, true);
    this.marked = "";
  }
}

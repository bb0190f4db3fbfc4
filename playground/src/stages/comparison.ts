// The tab in which another compiler's listing is compared with the program, as parlvm diff does it.

import { lineNumbers, placeholder } from "@codemirror/view";
import { annotate } from "../editor/annotations";
import { editing } from "../editor/editing";
import type { Language } from "../editor/language";
import { basics } from "../editor/look";
import { Sheet } from "../editor/sheet";
import { type Bridge, coalesced } from "../go/bridge";
import type { Comparison, Work } from "../go/protocol";
import { part, setText } from "../page/dom";

export interface ComparerEvents {
  work: () => Work;
  edited: (listing: string) => void;
}

export class Comparer extends Sheet {
  readonly compare = coalesced(
    () => this.showComparison(),
    (error) => show({ outcome: "bad", summary: "cannot compare", report: error instanceof Error ? error.message : "" }),
  );

  /** Two whole runs take their time, so they need a worker of their own. */
  constructor(
    private readonly worker: Bridge,
    language: Language,
    private readonly events: ComparerEvents,
  ) {
    super(part("other-listing"), [
      basics("Listing to compare"),
      lineNumbers(),
      placeholder("Paste the listing that your compiler makes of this program."),
      editing(language, events.edited),
    ]);
  }

  private async showComparison(): Promise<void> {
    const work = this.events.work();
    part("diff").hidden = !work.listing.trim();
    if (!work.listing.trim()) return;
    show({ outcome: "unsure", summary: "comparing…", report: part("diff-report").textContent });
    const checked = await this.worker.call("analyse", { work: asListing(work, work.listing), view: "" });
    if (work !== this.events.work()) return; // another comparison is on its way
    annotate(this.view, checked.result);
    const compared = await this.worker.call("compare", work);
    if (work === this.events.work()) show(compared.result);
  }
}

/** Returns a listing with the settings of a work. */
export function asListing(work: Work, text = ""): Work {
  return { ...work, format: "parir", text };
}

function show({ outcome, summary, report }: Comparison): void {
  setText(part("diff-summary"), summary);
  part("diff-summary").dataset.state = outcome;
  setText(part("diff-report"), report);
}

// The playground's page. All that it knows of PArL it asks of Go, in two workers:
// one compiles as the visitor types, and one runs the program.

import { Bridge, coalesced, loadProgram } from "./go/bridge";
import { wireChrome } from "./page/chrome";
import { markLines, rehighlight, reveal } from "./editor/code";
import { Desk } from "./programs/desk";
import { download } from "./programs/files";
import { showMenu, wireMenu } from "./programs/menu";
import { showSettings, wireSettings } from "./programs/settings";
import { openLink, wireSharing } from "./programs/share";
import { button, part, select } from "./page/dom";
import { Editor } from "./editor/editor";
import { attempt, complain, tell } from "./page/notice";
import type { Catalogue, Place, Work } from "./go/protocol";
import { Runner } from "./run/runner";
import { Stages } from "./stages/stages";

/** Half a word is not yet a mistake, so analysis waits for this long a pause in the typing. */
const typingPause = 200;

class Playground {
  private readonly machine: Bridge;
  private readonly desk: Desk;
  private readonly editor: Editor;
  private readonly stages: Stages;
  private readonly runner: Runner;
  private readonly analyse = coalesced(
    () => this.showAnalysis(),
    (error) => {
      this.editor.showNoVerdict();
      this.stages.show(
        { text: "", note: "The compiler could not finish." },
        this.editor.view.state.doc,
        this.desk.work,
      );
      complain(error);
    },
  );
  private typing: number | undefined;
  private isListing = false;
  private linkedLine = 0;
  private marked = "";

  constructor(
    private readonly program: WebAssembly.Module,
    private readonly compiler: Bridge,
    catalogue: Catalogue,
  ) {
    const highlighter = (settings: Partial<Work>) => async (text: string, from: number, to: number) =>
      (await compiler.call("highlight", { work: { ...this.desk.work, ...settings, text }, from, to })).result;

    this.machine = new Bridge(program, "machine");
    this.machine.start();
    this.editor = new Editor({
      highlight: highlighter({}),
      edited: (text) => this.desk.change({ text }),
      pointedAt: (line) => this.link(line, "listing"),
    });
    this.stages = new Stages({
      highlight: highlighter({ format: "parir" }),
      chosen: this.analyse,
      pointedAt: (line) => this.link(line, "source"),
    });
    this.runner = new Runner(this.machine, {
      work: () => this.desk.work,
      moved: (place, mark) => this.standAt(place, mark),
    });
    this.desk = new Desk(catalogue, {
      closing: (id) => this.editor.close(id),
      opened: (id, isUnseen) => this.opened(id, isUnseen),
      changed: (change) => this.changed(change),
      shelfChanged: () => showMenu(this.desk, catalogue),
    });
    wireMenu(this.desk, catalogue);
    wireSettings(this.desk, catalogue);
    wireSharing(this.desk, compiler, () => this.runner.asRun(this.desk.work));

    button("save").onclick = () => download(this.desk.work, this.isListing ? "parir" : "parl", this.desk.work.text);
    button("png").onclick = attempt(async () =>
      download(this.desk.work, "png", (await this.machine.call("png", null)).bytes),
    );
    button("gif").onclick = attempt(() => this.recordGIF());
  }

  async start(): Promise<void> {
    try {
      if (!(await openLink(this.desk, this.compiler))) this.desk.resume();
    } catch (error) {
      this.desk.resume();
      complain(error);
    }
    this.desk.watch();
  }

  private opened(id: string | undefined, isUnseen: boolean): void {
    this.editor.open(this.desk.work.text, id);
    showSettings(this.desk.work);
    this.linkedLine = 0;
    this.analyse();
    const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!isUnseen || wantsStillness || !this.desk.work.text) this.runner.reset();
    else this.runner.run();
    if (isUnseen && !this.desk.work.text) this.editor.view.focus();
  }

  private changed(change: Partial<Work>): void {
    clearTimeout(this.typing);
    this.typing = setTimeout(this.analyse, change.text === undefined ? 0 : typingPause);
    if (change.name !== undefined) return;
    this.runner.outdate();
    if (change.text !== undefined) return;
    this.editor.view.dispatch({ effects: rehighlight.of(null) });
    if (this.runner.hasRun) this.runner.run();
  }

  private async showAnalysis(): Promise<void> {
    const [work, view] = [this.desk.work, this.stages.chosen];
    const { result } = await this.compiler.call("analyse", { work, view });
    if (work !== this.desk.work || view !== this.stages.chosen) return; // another analysis is on its way
    if (result.isListing !== this.isListing) select("unit").value = result.isListing ? "instruction" : "line";
    this.isListing = result.isListing;
    part("app").classList.toggle("listing", this.isListing);
    part("extension").textContent = this.isListing ? ".parir" : ".parl";
    document.title = `${work.name} · PArL playground`;
    this.editor.showProblems(result);
    this.stages.show(result.view, this.editor.view.state.doc, work);
    this.stages.link(this.linkedLine, true);
    this.marked = "";
    this.runner.showState();
  }

  /** Lights up a source line and its instructions, and brings them into sight on the other side. */
  private link(line: number, other: "source" | "listing"): void {
    this.linkedLine = line;
    markLines(this.editor.view, { linked: this.stages.chosen === "listing" && !this.isListing ? [line] : [] });
    this.stages.link(line, other === "listing");
    if (other === "source") reveal(this.editor.view, line);
  }

  private standAt(place: Place | undefined, mark: "next" | "failed"): void {
    const marked = JSON.stringify([place, mark]);
    if (marked === this.marked) return;
    this.marked = marked;
    const line = place ? place.listingLine || place.sourceLine : 0;
    markLines(this.editor.view, { next: [], failed: [], [mark]: [line] });
    reveal(this.editor.view, line);
    this.stages.standAt(place?.address, mark);
  }

  /** Records in a worker of its own, so that the program on show plays on. */
  private async recordGIF(): Promise<void> {
    const gif = button("gif");
    if (gif.ariaBusy === "true") return;
    const work = this.runner.asRun(this.desk.work);
    const recorder = new Bridge(this.program, "recorder");
    gif.ariaBusy = "true";
    tell("Recording the program from its start…");
    try {
      const { result, bytes } = await recorder.call("gif", work);
      download(work, "gif", bytes);
      tell(result.note || "The GIF is ready.");
    } finally {
      gif.ariaBusy = "false";
      recorder.close();
    }
  }
}

async function main(): Promise<void> {
  wireChrome();
  const program = await loadProgram();
  const compiler = new Bridge(program, "compiler");
  const { result: catalogue } = await compiler.call("catalogue", null);
  await new Playground(program, compiler, catalogue).start();
  part("loading").hidden = true;
  part("app").inert = false;
}

main().catch((error: unknown) => {
  part("loading").textContent =
    `The playground could not start: ${String(error)}. It needs a recent browser, and a web server rather than a file.`;
});

import { placeholder } from "@codemirror/view";
import { breakpointLines, breakpoints } from "./editor/breakpoints";
import { editing } from "./editor/editing";
import { rehighlight } from "./editor/highlighting";
import { Language } from "./editor/language";
import { pointing } from "./editor/lines";
import { basics } from "./editor/look";
import { showNoVerdict, showProblems } from "./editor/problems";
import { wireRewriting } from "./editor/rewriting";
import { Sheet } from "./editor/sheet";
import { Bridge, coalesced } from "./go/bridge";
import type { Catalogue, Work } from "./go/protocol";
import { button, part, select } from "./page/dom";
import { attempt, complain, withdraw } from "./page/notice";
import { Desk } from "./programs/desk";
import { download } from "./programs/files";
import { showMenu, wireMenu } from "./programs/menu";
import { showDeclaredSize, showSettings, wireSettings } from "./programs/settings";
import { openLink, wireSharing } from "./programs/share";
import { wirePictures } from "./run/pictures";
import { Runner } from "./run/runner";
import { asListing, Comparer } from "./stages/comparison";
import { Places } from "./stages/places";
import { Stages } from "./stages/stages";

/** Half a word is not yet a mistake, so analysis waits for this long a pause in the typing. */
const typingPause = 200;

/** Joins the parts of the page, and tells each what the others have done. */
export class Playground {
  private readonly desk: Desk;
  private readonly editor: Sheet;
  private readonly comparer: Comparer;
  private readonly stages: Stages;
  private readonly places: Places;
  private readonly runner: Runner;
  private readonly analyse = coalesced(
    () => this.showAnalysis(),
    (error) => this.showNoAnalysis(error),
  );
  private typing: number | undefined;
  private isListing = false;

  constructor(
    private readonly compiler: Bridge,
    catalogue: Catalogue,
  ) {
    const work = () => this.desk.work;
    const language = new Language(compiler, work);
    const listingLanguage = new Language(compiler, () => asListing(work()));
    const machine = new Bridge(compiler.program, "machine");
    machine.start();

    this.desk = new Desk(catalogue, {
      closing: (id) => [this.editor, this.comparer].forEach((sheet) => sheet.close(id)),
      opened: (id, isUnseen) => this.opened(id, isUnseen),
      changed: (change) => this.changed(change),
      shelfChanged: () => showMenu(this.desk, catalogue),
    });
    this.editor = new Sheet(part("editor"), [
      basics("Program"),
      breakpoints(attempt(() => this.runner.sendBreakpoints())),
      placeholder("Write PArL here, or paste a listing from any compiler."),
      editing(language, (text) => this.desk.change({ text })),
      pointing((line) => this.places.link(line, "listing")),
    ]);
    this.comparer = new Comparer(new Bridge(compiler.program, "comparer"), listingLanguage, {
      work,
      edited: (listing) => this.desk.change({ listing }),
    });
    this.stages = new Stages(listingLanguage, {
      chosen: this.analyse,
      pointedAt: (line) => this.places.link(line, "source"),
      saveListing: (bare) => attempt(() => this.saveListing(bare))(),
    });
    this.places = new Places(this.editor.view, this.stages);
    this.runner = new Runner(machine, {
      work,
      breakpoints: () => breakpointLines(this.editor.view.state),
      moved: (place, mark) => this.places.standAt(place, mark),
    });

    wireRewriting(this.editor.view, language);
    wireMenu(this.desk, catalogue);
    wireSettings(this.desk, catalogue);
    wireSharing(this.desk, compiler, () => ({ ...work(), seed: work().seed || (this.runner.shownWork?.seed ?? "") }));
    wirePictures(machine, () => ({ ...(this.runner.shownWork ?? work()), name: work().name }));
    button("save").onclick = () => download(work(), this.isListing ? "parir" : "parl", work().text);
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
    const { work } = this.desk;
    this.editor.open(work.text, id);
    this.comparer.open(work.listing, id);
    showSettings(work);
    this.places.link(0, "listing");
    this.analyse();
    const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isUnseen && work.text && !wantsStillness) this.runner.run();
    else this.runner.reset();
    if (isUnseen && !work.text) this.editor.view.focus();
  }

  private changed({ name, text, listing }: Partial<Work>): void {
    clearTimeout(this.typing);
    this.typing = setTimeout(this.analyse, (text ?? listing) === undefined ? 0 : typingPause);
    if ((name ?? listing) !== undefined) return;
    this.runner.outdate();
    if (text !== undefined) return;
    this.editor.view.dispatch({ effects: rehighlight.of(null) });
    this.runner.restart();
  }

  private async showAnalysis(): Promise<void> {
    const [work, view] = [this.desk.work, this.stages.chosen];
    const { result } = await this.compiler.call("analyse", { work, view });
    if (work !== this.desk.work || view !== this.stages.chosen) return; // another analysis is on its way
    withdraw("compiler");
    if (result.isListing !== this.isListing) select("unit").value = result.isListing ? "instruction" : "line";
    this.isListing = result.isListing;
    part("app").classList.toggle("listing", this.isListing);
    part("extension").textContent = this.isListing ? ".parir" : ".parl";
    document.title = `${work.name} · PArL playground`;
    showProblems(this.editor.view, result);
    showDeclaredSize(work, result.size);
    this.stages.show(result.view, this.editor.view.state.doc, work);
    this.places.renew();
    this.runner.showState();
    if (view === "diff" && !this.isListing) this.comparer.compare();
  }

  private showNoAnalysis(error: unknown): void {
    showNoVerdict(this.editor.view);
    this.stages.show({ text: "", note: "The compiler could not finish." }, this.editor.view.state.doc, this.desk.work);
    complain(error, "compiler");
  }

  private async saveListing(bare: boolean): Promise<void> {
    const { work } = this.desk;
    download(work, "parir", (await this.compiler.call("listing", { work, bare })).bytes);
  }
}

// Drives the machine's worker, and keeps the run's controls, display and log up to date.

import { type Bridge, Crash, type Reply } from "../go/bridge";
import type { Place, Snapshot, Work } from "../go/protocol";
import { button, select } from "../page/dom";
import { complain, tell, withdraw } from "../page/notice";
import { chosenSpeed, chosenUnit, type Idleness, showControls } from "./controls";
import { clearDisplay, paint } from "./display";
import { emptyLog, showLog } from "./log";
import { showMachine } from "./machine";
import { Queue, type Turn } from "./queue";

/** A long delay is waited out in pieces, so that a change of speed is soon felt. */
const longestWait = 100;

/** A key held down must not pile up more slow steps than this. */
const mostWaitingSteps = 4;

export interface RunnerEvents {
  work: () => Work;
  breakpoints: () => number[];
  /** The machine stands at a place in the present text, or at none. */
  moved: (place: Place | undefined, mark: "next" | "failed") => void;
}

export class Runner {
  /** The work of the run on show, with the seed that it drew. */
  shownWork: Work | undefined;
  private latest: Snapshot | undefined;
  private idleness: Idleness = "ready";
  /** The program or its settings have changed since it was loaded. */
  private outdated = false;
  /** The visitor is following the machine, and so wants to see it even at the end. */
  private following = false;
  private readonly queue = new Queue((error) => {
    this.forget();
    complain(error, "machine");
  });

  constructor(
    private readonly machine: Bridge,
    private readonly events: RunnerEvents,
  ) {
    button("run").onclick = () => this.run();
    button("rewind").onclick = () => this.queue.add(() => this.load());
    button("pause").onclick = () => this.togglePause();
    button("step").onclick = () => this.step(false);
    button("back").onclick = () => this.step(true);
    select("unit").onchange = () => this.showState();
  }

  run(): void {
    this.queue.add(async (turn) => {
      if (await this.load("to play")) await this.play(turn);
    });
  }

  /** Starts the run again with new settings. One that was paused stays so. */
  restart(): void {
    this.queue.add(async (turn) => {
      if (!this.latest && this.idleness === "ready") return;
      if (this.latest?.state === "paused") await this.load();
      else if (await this.load("to play")) await this.play(turn);
    });
  }

  /** Forgets the run, as when another program is opened. */
  reset(): void {
    withdraw("machine");
    this.queue.add(() => this.forget());
  }

  /** Notes that the run no longer matches what the page shows. */
  outdate(): void {
    this.outdated = true;
    if (this.idleness === "refused" && !this.latest) this.forget();
    this.showState();
  }

  /** Tells the run of a change to the breakpoints, unless their lines are those of another text. */
  async sendBreakpoints(): Promise<void> {
    if (this.latest && !this.outdated) await this.machine.call("breakpoints", this.events.breakpoints());
  }

  showState(): void {
    const { state, catchingUp } = this.latest ?? {};
    showControls(this.latest ?? this.idleness, this.outdated);
    const shown = !this.outdated && (this.following || catchingUp || state === "faulted") ? this.latest : undefined;
    showMachine(shown);
    this.events.moved(state === "halted" ? undefined : shown?.place, state === "faulted" ? "failed" : "next");
  }

  private togglePause(): void {
    this.queue.add(async (turn) => {
      if (this.latest?.state === "playing") await this.pause(turn);
      else if (this.latest?.state === "paused" && !this.outdated) await this.play(turn);
    });
  }

  private step(back: boolean): void {
    const unit = chosenUnit();
    if (this.queue.length >= mostWaitingSteps) return;
    this.queue.add(async (turn) => {
      const startsAfresh = !back && (!this.latest || this.outdated);
      if (startsAfresh) await this.load();
      // A new run first shows its first instruction, unless a line or a frame was asked for.
      if (!this.latest || (startsAfresh && unit === "instruction")) return;
      this.following = true;
      await this.insist(turn, () => this.machine.call("move", { unit, back }));
    });
  }

  /** Starts a new run, and returns whether that was possible. */
  private async load(purpose?: "to play"): Promise<boolean> {
    const work = this.events.work();
    this.outdated = false;
    withdraw("machine");
    try {
      const loaded = await this.machine.call("load", work);
      this.shownWork = { ...work, seed: loaded.result.seed };
      // To show the first instruction of a run that plays at once would scroll the editor away from the visitor.
      if (purpose) loaded.result = { ...loaded.result, state: "playing", place: undefined, machine: undefined };
      this.show(loaded);
    } catch (error) {
      if (error instanceof Crash || !(error instanceof Error)) throw error;
      this.forget("refused");
      showLog(emptyLog, error.message);
      return false;
    }
    await this.sendBreakpoints();
    return true;
  }

  private async play(turn: Turn): Promise<void> {
    let run: Snapshot;
    do {
      run = this.show(await this.machine.call("play", chosenSpeed()));
      if (run.wait > 0) await turn.sleep(Math.min(Math.ceil(run.wait), longestWait));
    } while (run.state === "playing" && !turn.isOver);
    if (run.catchingUp && !turn.isOver) await this.pause(turn);
  }

  private pause(turn: Turn): Promise<void> {
    return this.insist(turn, () => this.machine.call("pause", null));
  }

  /** Repeats a call for as long as the debugger needs to catch up with machine code. */
  private async insist(turn: Turn, call: () => Promise<Reply<Snapshot>>): Promise<void> {
    let run: Snapshot;
    do run = this.show(await call());
    while (run.catchingUp && !turn.isOver);
  }

  private forget(why: Idleness = "ready"): void {
    [this.latest, this.shownWork, this.idleness] = [undefined, undefined, why];
    clearDisplay();
    showLog(emptyLog);
    this.showState();
  }

  private show({ result, bytes }: Reply<Snapshot>): Snapshot {
    this.latest = result;
    if (result.state === "playing") this.following = result.machine !== undefined;
    if (result.state === "paused") this.following = true;
    if (bytes.length > 0) paint(result.width, result.height, bytes);
    if (result.log) showLog(result.log, result.fault);
    if (result.note) tell(result.note);
    this.showState();
    return result;
  }
}

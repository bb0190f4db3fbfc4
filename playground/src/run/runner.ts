// Drives the machine's worker, and keeps the run's controls, display and log up to date.

import { type Bridge, Crash, type Reply } from "../go/bridge";
import { button, count, part, select, setText } from "../page/dom";
import { showMachine } from "./machine";
import { complain, tell, withdraw } from "../page/notice";
import { clearOutput, paint, showLog } from "./output";
import type { Place, Snapshot, Speed, Work } from "../go/protocol";

/** A long delay is waited out in pieces, so that a change of speed is soon felt. */
const longestWait = 100;

/** Why there is no run. */
type Idleness = "ready" | "refused";

const statuses = {
  ready: "Ready",
  refused: "Cannot run",
  playing: "Running",
  paused: "Paused",
  halted: "Finished",
  faulted: "Run-time error",
};

export interface RunnerEvents {
  work: () => Work;
  /** The machine stands at a place in the present text, or at none. */
  moved: (place: Place | undefined, mark: "next" | "failed") => void;
}

export class Runner {
  private latest: Snapshot | undefined;
  private idleness: Idleness = "ready";
  /** The program or its settings have changed since it was loaded. */
  private outdated = false;
  /** The visitor is following the machine, and so wants to see it even at the end. */
  private following = false;
  /** Each command takes the next number, and ends the play of all before it. */
  private command = 0;
  /** Commands run one at a time. */
  private queue = Promise.resolve();
  private waitingSteps = 0;

  constructor(
    private readonly machine: Bridge,
    private readonly events: RunnerEvents,
  ) {
    button("run").onclick = () => {
      withdraw("machine");
      this.run();
    };
    button("pause").onclick = () => this.togglePause();
    button("step").onclick = () => this.step(false);
    button("back").onclick = () => this.step(true);
    select("unit").onchange = () => this.showState();
  }

  get hasRun(): boolean {
    return this.latest !== undefined;
  }

  run(): void {
    this.enqueue(async (isCurrent) => {
      this.following = false;
      if (await this.load()) await this.play(isCurrent);
    });
  }

  /** Forgets the run, as when another program is opened. */
  reset(): void {
    this.enqueue(() => this.forget());
  }

  /** Notes that the run no longer matches what the page shows. */
  outdate(): void {
    this.outdated = true;
    if (this.idleness === "refused" && !this.latest) this.forget();
    this.showState();
  }

  private togglePause(): void {
    this.enqueue(async (isCurrent) => {
      this.following = this.latest?.state === "playing";
      if (this.latest?.state === "paused") await this.play(isCurrent);
      else if (this.latest) this.show(await this.machine.call("move", { unit: "none", back: false }));
    });
  }

  private step(back: boolean): void {
    const unit = select("unit").value;
    // A key held down must not pile up slow steps.
    if (this.waitingSteps > 3) return;
    this.waitingSteps++;
    this.enqueue(async () => {
      this.waitingSteps--;
      this.following = true;
      const startsAfresh =
        !back && (!this.latest || this.outdated || this.latest.state === "halted" || this.latest.state === "faulted");
      if (startsAfresh && !(await this.load())) return;
      // A new run first shows its first instruction, unless a line or a frame was asked for.
      if (this.latest && !(startsAfresh && unit === "instruction"))
        this.show(await this.machine.call("move", { unit, back }));
    });
  }

  private enqueue(task: (isCurrent: () => boolean) => Promise<void> | void): void {
    const command = ++this.command;
    this.queue = this.queue
      .then(() => task(() => command === this.command))
      .catch((error: unknown) => {
        this.forget();
        complain(error, "machine");
      });
  }

  private async load(): Promise<boolean> {
    this.outdated = false;
    try {
      const loaded = await this.machine.call("load", this.events.work());
      clearOutput();
      this.show(loaded);
      return true;
    } catch (error) {
      if (error instanceof Crash || !(error instanceof Error)) throw error;
      this.forget("refused");
      showLog({ earlier: 0, prints: "", warnings: [] }, error.message);
      return false;
    }
  }

  private async play(isCurrent: () => boolean): Promise<void> {
    do {
      const reply = await this.machine.call("play", chosenSpeed());
      this.show(reply);
      const { state, wait } = reply.result;
      if (state !== "playing") return;
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, Math.min(Math.ceil(wait), longestWait)));
    } while (isCurrent());
  }

  private forget(why: Idleness = "ready"): void {
    [this.latest, this.idleness] = [undefined, why];
    clearOutput();
    this.showState();
  }

  private show({ result, bytes }: Reply<Snapshot>): void {
    this.latest = result;
    if (result.state === "playing") this.following = result.machine !== undefined;
    if (bytes.length > 0) paint(result.width, result.height, bytes);
    if (result.log) showLog(result.log, result.fault);
    if (result.note) tell(result.note);
    this.showState();
  }

  showState(): void {
    const { state, steps = 0, seed, machine } = this.latest ?? {};
    setText(part("status"), statuses[state ?? this.idleness]);
    part("status").dataset.state = state ?? this.idleness;
    setText(
      part("progress"),
      state ? `${count(steps, "step")} · seed ${seed ?? ""}${this.outdated ? " · edited" : ""}` : "",
    );
    setText(part("pause-label"), state === "paused" ? "Resume" : "Pause");
    button("pause").dataset.state = state ?? "ready";
    button("pause").disabled = state !== "playing" && state !== "paused";
    button("back").disabled = steps === 0 || this.outdated || select("unit").value === "frame";
    button("png").disabled = !state;

    const shown = !this.outdated && (this.following || state === "faulted") ? machine : undefined;
    showMachine(shown);
    this.events.moved(state === "halted" ? undefined : shown?.place, state === "faulted" ? "failed" : "next");
  }

  /** Returns the work with the seed of the run on show, so that a recording repeats that run. */
  asRun(work: Work): Work {
    return { ...work, seed: work.seed || (this.latest?.seed ?? "") };
  }
}

function chosenSpeed(): Speed {
  const { pace = "1", instructions = "0" } = select("speed").selectedOptions[0]?.dataset ?? {};
  return { pace: Number(pace), instructions: Number(instructions) };
}

// The buttons and menus that steer a run, and the words that say how it stands.

import type { Snapshot, Speed } from "../go/protocol";
import { button, part, select, setText } from "../page/dom";

/** Why there is no run. */
export type Idleness = "ready" | "refused";

const statuses = {
  ready: "Ready",
  refused: "Cannot run",
  playing: "Running",
  paused: "Paused",
  halted: "Finished",
  faulted: "Run-time error",
};

/** An outdated run is of a program that has been edited since. It may play on, but cannot be taken up again. */
export function showControls(run: Snapshot | Idleness, isOutdated: boolean): void {
  const state = typeof run === "string" ? run : run.state;
  const hasEnded = state === "halted" || state === "faulted";
  const canGoBack = typeof run !== "string" && run.canGoBack;
  setText(part("status"), statuses[state]);
  part("status").dataset.state = state;
  setText(part("progress"), typeof run === "string" ? "" : describe(run, isOutdated));
  setText(part("pause-label"), state === "paused" ? "Resume" : "Pause");
  button("pause").dataset.state = state;
  button("pause").disabled = !(state === "playing" || (state === "paused" && !isOutdated));
  button("step").disabled = hasEnded && !isOutdated;
  button("back").disabled = !canGoBack || isOutdated || chosenUnit() === "frame";
  button("png").disabled = typeof run === "string";
}

function describe({ progress, catchingUp, seed }: Snapshot, isOutdated: boolean): string {
  return `${catchingUp ? "catching up…" : progress} · seed ${seed}${isOutdated ? " · edited" : ""}`;
}

export function chosenUnit(): string {
  return select("unit").value;
}

export function chosenSpeed(): Speed {
  const { pace = "1", instructions = "0" } = select("speed").selectedOptions[0]?.dataset ?? {};
  return { pace: Number(pace), instructions: Number(instructions) };
}

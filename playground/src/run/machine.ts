// Shows the operand stack, the frames and the calls.

import { count, element, part, setText } from "../page/dom";
import type { Frame, Place, Snapshot } from "../go/protocol";

/** What the lists hold. To fill them again with the same would lose a selection in them. */
let listed: Snapshot["machine"];

export function showMachine(run: Snapshot | undefined): void {
  const machine = run?.machine;
  setText(part("machine-hint"), hint(run));
  part("machine").classList.toggle("idle", !run || !(machine || run.catchingUp || run.state === "paused"));
  part("machine").classList.toggle("empty", !machine);
  if (!machine || machine === listed) return;
  listed = machine;
  const { place, effect, stack, stackSize, frames, frameCount, calls, callCount } = machine;
  part("next").replaceChildren(
    effect && element("code", "effect", effect),
    `address ${place.address}`,
    lineOf(place, ", "),
  );
  fill(
    "stack",
    stack.map((value) => element("li", "cell", value)),
    stackSize,
    "empty",
  );
  fill("frames", frames.map(describeFrame), frameCount, "none");
  fill(
    "calls",
    calls.map((call) => element("li", "", element("code", "", call.function), lineOf(call.site, " "))),
    callCount,
    "",
  );
  part("calls-part").hidden = callCount === 0;
}

function hint(run: Snapshot | undefined): string {
  if (run?.catchingUp)
    return "This ran as machine code, which keeps no stack or frames. It is being repeated to find them…";
  if (run?.state === "paused") return "This runs as machine code, which keeps no stack or frames. Step to find them.";
  return "Pause or step to see the stack and frames.";
}

function lineOf({ listingLine, sourceLine }: Place, before: string): string {
  const line = listingLine || sourceLine;
  return line ? `${before}line ${line}` : "";
}

function fill(id: string, entries: HTMLElement[], total: number, ifNone: string): void {
  part(id).replaceChildren(
    ...entries,
    ...more(total - entries.length),
    total === 0 ? element("li", "more", ifNone) : "",
  );
}

function more(hidden: number): HTMLElement[] {
  return hidden > 0 ? [element("li", "more", `and ${hidden.toLocaleString("en")} more`)] : [];
}

/** Shows a frame's variables where their names are known, and else its bare slots. */
function describeFrame(frame: Frame, level: number): HTMLElement {
  const cell = (slot: number, value: string, name?: string) =>
    element(
      "li",
      "cell",
      element("span", "slot", String(slot)),
      name ? element("span", "name", `${name} `) : "",
      value,
    );
  const { variables, declared, slots, size } = frame;
  const named = [
    ...variables.map(({ name, slot, value }) => cell(slot, value, name)),
    ...more(declared - variables.length),
  ];
  const bare = slots
    ? [...slots.map((value, slot) => cell(slot, value)), ...more(size - slots.length)]
    : [element("li", "more", size > 0 ? "no variable that -O has kept" : "")];
  const cells = variables.length > 0 ? named : bare;
  const title = element(
    "div",
    "title",
    element("b", "", `level ${level}`),
    ` · ${count(size, "slot")}`,
    frame.function ? ` · ${frame.function}` : "",
  );
  return element("li", "frame", title, element("ul", "slots", ...cells));
}

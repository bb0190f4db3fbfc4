// What the program has printed, its warnings, and its fault.

import type { Log } from "../go/protocol";
import { count, element, part } from "../page/dom";

export const emptyLog: Log = { earlier: 0, prints: "", warnings: [] };

/** Splits a text, so that the browser need lay out only the lines in view. output.css knows the size of a block. */
function inBlocks(text: string): HTMLElement[] {
  const blocks = text.match(/(.*\n){1,200}/g) ?? [];
  return blocks.map((block, index) => element("div", index < blocks.length - 1 ? "full" : "", block));
}

export function showLog({ earlier, prints, warnings }: Log, fault = ""): void {
  const log = part("log");
  const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 8;
  const entries = [
    element("pre", "more", earlier > 0 ? `… ${count(earlier, "earlier line")}` : ""),
    element("pre", "prints", ...inBlocks(prints)),
    ...warnings.map((warning) => element("pre", "warning", warning)),
    element("pre", "fault", fault),
  ].filter((entry) => entry.textContent);
  log.replaceChildren(...entries);
  part("log-panel").classList.toggle("tall", fault !== "" || warnings.length > 0);
  if (fault) log.scrollTop = entries.at(-1)?.offsetTop ?? 0;
  else if (wasAtEnd) log.scrollTop = log.scrollHeight;
}

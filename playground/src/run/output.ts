// The display, and the log beneath it.

import { byId, count, element, part } from "../page/dom";
import type { Bytes, Log } from "../go/protocol";

const canvas = byId("display", HTMLCanvasElement);

export function paint(width: number, height: number, pixels: Bytes): void {
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  canvas.style.setProperty("--aspect", String(width / height));
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
}

export function clearOutput(): void {
  canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
  part("log").replaceChildren();
}

export function showLog({ earlier, prints, warnings }: Log, fault = ""): void {
  const log = part("log");
  const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 8;
  const entries = [
    element("pre", "more", earlier > 0 ? `… ${count(earlier, "earlier line")}` : ""),
    element("pre", "prints", prints),
    ...warnings.map((warning) => element("pre", "warning", warning)),
    element("pre", "fault", fault),
  ].filter((entry) => entry.textContent);
  log.replaceChildren(...entries);
  if (fault) log.scrollTop = entries.at(-1)?.offsetTop ?? 0;
  else if (wasAtEnd) log.scrollTop = log.scrollHeight;
}

// Pointing at a cell names it as a program would: from the bottom left.
canvas.onpointermove = ({ offsetX, offsetY }) => {
  const cell = (offset: number, length: number, cells: number) =>
    Math.min(Math.max(Math.floor((offset / length) * cells), 0), cells - 1);
  const x = cell(offsetX, canvas.clientWidth, canvas.width);
  const row = cell(offsetY, canvas.clientHeight, canvas.height);
  const channels = [...(canvas.getContext("2d")?.getImageData(x, row, 1, 1).data.slice(0, 3) ?? [])];
  part("cell").textContent =
    `${x}, ${canvas.height - 1 - row}  #${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
};
canvas.onpointerleave = () => part("cell").replaceChildren();

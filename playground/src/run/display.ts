// The display, and the label that names the cell under the pointer.

import type { Bytes } from "../go/protocol";
import { byId, part } from "../page/dom";

const canvas = byId("display", HTMLCanvasElement);
const context = canvas.getContext("2d", { willReadFrequently: true });

/** Where the pointer rests, in fractions of the display from its top left corner. */
let pointer: { across: number; down: number } | undefined;

export function paint(width: number, height: number, pixels: Bytes): void {
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  canvas.style.setProperty("--aspect", String(width / height));
  context?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
  describeCell();
}

export function clearDisplay(): void {
  context?.clearRect(0, 0, canvas.width, canvas.height);
  describeCell();
}

/** Names the cell as a program would: from the bottom left. */
function describeCell(): void {
  if (!pointer || !context) {
    part("cell").replaceChildren();
    return;
  }
  const cell = (fraction: number, cells: number) => Math.min(Math.max(Math.floor(fraction * cells), 0), cells - 1);
  const [x, row] = [cell(pointer.across, canvas.width), cell(pointer.down, canvas.height)];
  const channels = [...context.getImageData(x, row, 1, 1).data.slice(0, 3)];
  const colour = channels.map((value) => value.toString(16).padStart(2, "0")).join("");
  part("cell").textContent = `${x}, ${canvas.height - 1 - row}  #${colour}`;
}

canvas.onpointerdown = canvas.onpointermove = ({ offsetX, offsetY }) => {
  pointer = { across: offsetX / canvas.clientWidth, down: offsetY / canvas.clientHeight };
  describeCell();
};

// A finger leaves as soon as it is lifted, so its label stays until it touches something else.
canvas.onpointerleave = ({ pointerType }) => {
  if (pointerType !== "touch") forgetPointer();
};
addEventListener("pointerdown", ({ target }) => {
  if (target !== canvas) forgetPointer();
});

function forgetPointer(): void {
  pointer = undefined;
  describeCell();
}

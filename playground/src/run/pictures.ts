// Downloads the display as a PNG, and the run as a GIF.

import { Bridge } from "../go/bridge";
import type { Work } from "../go/protocol";
import { button } from "../page/dom";
import { attempt, tell } from "../page/notice";
import { download } from "../programs/files";
import { chosenSpeed } from "./controls";

export function wirePictures(machine: Bridge, shownWork: () => Work): void {
  button("png").onclick = attempt(async () => download(shownWork(), "png", (await machine.call("png", null)).bytes));
  button("gif").onclick = attempt(() => recordGIF(new Bridge(machine.program, "recorder"), shownWork()));
}

/** Records in a worker of its own, so that the program on show plays on. */
async function recordGIF(recorder: Bridge, work: Work): Promise<void> {
  const gif = button("gif");
  if (gif.hasAttribute("aria-busy")) return;
  gif.setAttribute("aria-busy", "true");
  tell("Recording the program from its start…");
  try {
    const { result, bytes } = await recorder.call("gif", { work, speed: chosenSpeed() });
    download(work, "gif", bytes);
    tell(result.note || "The GIF is ready.");
  } finally {
    gif.removeAttribute("aria-busy");
    recorder.close();
  }
}

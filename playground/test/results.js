// What leaves the page must be what it showed.

import assert from "node:assert/strict";
import { downloaded, openFile, paste, reload, run, shows, texts } from "./visitor.js";

/** Returns the number of a picture's frames, and the colour and the milliseconds of the first. */
function decode(page, type, { content }) {
  return page.evaluate(
    async ([type, bytes]) => {
      const decoder = new ImageDecoder({ type, data: new Uint8Array(bytes) });
      const { image } = await decoder.decode();
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, 0, 0);
      const colour = [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
      return { frames: decoder.tracks.selectedTrack.frameCount, colour, lasts: (image.duration ?? 0) / 1000 };
    },
    [type, [...content]],
  );
}

export const results = {
  async "saves the run on show as a PNG and a GIF, at its speed"(page) {
    await page.selectOption("#speed", "2×");
    await run(page, "__clear #ff0000; __delay 100; __clear #00ff00; __delay 100; __print 77;");
    await shows(page, "#log", "77");
    await paste(page, "__clear #0000ff;");
    const [png, gif] = [await downloaded(page, "#png"), await downloaded(page, "#gif")];
    assert.deepEqual(await decode(page, "image/png", png), { frames: 1, colour: [0, 255, 0], lasts: 0 });
    assert.deepEqual(await decode(page, "image/gif", gif), { frames: 2, colour: [255, 0, 0], lasts: 50 });
  },

  async "downloads a listing that keeps its checks, and a bare one"(page) {
    await run(page, "let a: int[2] = [1, 2];\nlet i: int = __width / 18;\n__print a[i];");
    await shows(page, "#log .fault", "index 2 is out of range");
    await shows(page, "#stage-text .cm-line", "width");
    assert.match(String((await downloaded(page, "#save-bare")).content), /^\.main\n[^/]*\nhalt\n$/);
    const { name, content } = await downloaded(page, "#save-stage");
    await page.click("#new");
    await shows(page, "#status", "Ready");
    await openFile(page, name, content);
    await shows(page, "#log .fault", "index 2 is out of range");
  },

  async "shares the seed that a run drew"(page, { openTab }) {
    await run(page, "__print __random_int 1000000000;");
    await shows(page, "#log", /\d/);
    await page.click("#share");
    await page.getByRole("dialog").waitFor();
    const other = await openTab(new URL(await page.inputValue("#link")).hash);
    await shows(other, "#status", "Finished");
    assert.equal(await other.textContent("#log"), await page.textContent("#log"));
  },

  async "heeds a size comment"(page) {
    await run(page, "// size: 16x10\n__print __width * __height;");
    await shows(page, "#log", "160");
    await page.locator("#width:disabled").waitFor();
    assert.equal(await page.inputValue("#height"), "10");
    await paste(page, "__print 1;");
    await page.locator("#width:enabled").waitFor();
    assert.equal(await page.inputValue("#height"), "36");
  },

  async "compares a listing with its source, and keeps it"(page) {
    await paste(page, "__print 7 - 3;");
    await page.click("#tab-diff");
    await paste(page, ".main\npush 7\npush 3\nsub\nprint\nhalt", "Listing to compare");
    await shows(page, "#diff-summary", "print 1 differs");
    assert.match(await page.textContent("#diff-report"), /-4/);
    await paste(page, ".main\npush 3\npush 7\nsbu\nprint\nhalt", "Listing to compare");
    await shows(page, "#diff-summary", "does not load");
    assert.deepEqual(await texts(page, "#other-listing .cm-lintRange-error"), ["sbu"]);
    await paste(page, ".main\npush 3\npush 7\nsub\nprint\nhalt", "Listing to compare");
    await reload(page);
    await page.click("#tab-diff");
    await shows(page, "#diff-summary", "no difference");
  },
};

import assert from "node:assert/strict";
import { editorText, paste, pixel, run, setField, shows, texts } from "./visitor.js";

const listing = ".main\npush 1\noframe\npush 7\npush 0\npush 0\nst\npush 3\npush [0:0]\nsub\nprint\npush [5:0]\nhalt";

export const running = {
  async "plays an example on the first visit"(page) {
    await shows(page, "#status", "Finished");
    assert.notDeepEqual(await pixel(page, 0, 35), [0, 0, 0, 255]);
  },

  async "draws from the bottom left, at the chosen size"(page) {
    await run(page, "__clear #000080; __write 1, 0, #ff8000; __print __width;");
    await shows(page, "#log", "36");
    assert.deepEqual(await pixel(page, 1, 0), [255, 128, 0, 255]);
    assert.deepEqual(await pixel(page, 1, 35), [0, 0, 128, 255]);
    await setField(page, "#width", "50");
    await shows(page, "#log", "50");
    assert.deepEqual(await pixel(page, 49, 0), [0, 0, 128, 255]);
    await setField(page, "#width", "5000");
    await shows(page, "#notice", "from 1 to 4096");
    await setField(page, "#width", "40");
    assert.equal(await page.textContent("#notice-text"), "");
  },

  async "stays alive through an endless loop and a flood of prints"(page) {
    await run(page, "__print 11; while (true) {}");
    await shows(page, "#log", "11");
    await run(page, "for (let i: int = 0; true; i = i + 1) { __print i; }");
    await shows(page, "#log .more", /\d{3},\d{3} earlier lines/);
    await page.keyboard.press("F8");
    await shows(page, "#status", "Paused");
    await shows(page, "#frames .name", "i");
    assert.equal((await page.textContent("#log .prints")).trim().split("\n").length, 10_000);
    await page.keyboard.press("F8");
    await shows(page, "#status", "Running");
  },

  async "checks a pasted listing, and steps through it both ways"(page) {
    await paste(page, listing);
    await shows(page, "#verdict", "parlvm check: 1 bug");
    assert.match(await page.textContent("#problems"), /line 12.*outside its frame/);
    for (let line = 2; line <= 10; line++) {
      await page.keyboard.press("F10");
      await shows(page, "#next", new RegExp(`line ${line}$`));
    }
    assert.deepEqual(await texts(page, "#editor .next"), ["sub"]);
    assert.deepEqual(await texts(page, "#stack .cell"), ["7", "3"]);
    assert.deepEqual(await texts(page, "#frames .cell"), ["07"]); // slot 0 holds 7
    assert.equal(await page.textContent("#next .effect"), "7 - 3");

    await page.click("#step");
    await page.click("#step");
    await shows(page, "#log", "4");
    await page.click("#back");
    await shows(page, "#editor .next", "print");
    assert.equal(await page.textContent("#log"), "");

    await page.click("#pause");
    await shows(page, "#log .fault", "slot 5 does not exist");
    assert.deepEqual(await texts(page, "#editor .failed"), ["push [5:0]"]);
  },

  async "shows the machine as it plays slowly"(page) {
    await page.selectOption("#speed", "20/s");
    await run(page, "let n: int = 5;\nwhile (true) { n = 6; }");
    await shows(page, "#frames .cell", "n 6");
    assert.equal(await page.textContent("#status"), "Running");
  },

  async "explains a program that is too deep for a browser's stack"(page) {
    await paste(page, `${"{".repeat(9000)}${"}".repeat(9000)}`);
    await shows(page, "#notice", "nested too deeply");
    await shows(page, "#verdict", "Not checked");
    await paste(page, "__print 1;");
    await shows(page, "#verdict", "No errors");
    assert.equal(await page.textContent("#notice-text"), "");
  },

  async "recovers when a worker crashes"(page) {
    // Both workers must be idle, so that each meets its crash only when the test uses it.
    await shows(page, "#status", "Finished");
    await shows(page, "#stage-text .keyword", "push");
    assert.equal(page.workers().length, 2);
    for (const worker of page.workers()) {
      await worker.evaluate(() => {
        globalThis.parlCall = () => {
          throw new RangeError("out of memory");
        };
      });
    }
    await page.click("#run");
    await shows(page, "#notice", "The machine stopped (out of memory)");
    await page.click("#tab-tokens");
    await shows(page, "#notice", "The compiler stopped (out of memory)");
    await run(page, "__print 88;");
    await shows(page, "#log", "88");
    await shows(page, "#stage-text", "88");
    assert.equal(await editorText(page), "__print 88;");
  },
};

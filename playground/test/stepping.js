import assert from "node:assert/strict";
import { paste, pixel, run, setField, shows, texts } from "./visitor.js";

/** Pastes a program, and takes some steps into it. */
async function stepInto(page, text, steps) {
  await shows(page, "#status", "Finished");
  await paste(page, text);
  await shows(page, "#progress", "edited");
  await page.selectOption("#unit", "line");
  await press(page, "#step", steps);
}

/** Presses a button that moves the run, and waits until it has each time. */
async function press(page, selector, times = 1) {
  for (let done = 0; done < times; done++) {
    const before = await page.textContent("#progress");
    await page.click(selector);
    await page.waitForFunction((before) => {
      const { textContent } = document.getElementById("progress");
      return textContent !== before && !textContent.startsWith("0 steps");
    }, before);
  }
}

export const stepping = {
  async "does not resume a listing that has been mended since"(page) {
    await paste(page, ".main\npush [5:0]\nhalt");
    await shows(page, "#verdict", "1 bug");
    await page.click("#step");
    await shows(page, "#status", "Paused");
    await paste(page, ".main\npush 5\nprint\nhalt");
    await shows(page, "#verdict", "no bugs found");
    assert.ok(await page.isDisabled("#pause"));
    await page.click("#step");
    await page.click("#pause");
    await shows(page, "#status", "Finished");
    assert.equal(await page.textContent("#log"), "5\n");
  },

  async "stays paused when the size or the seed changes"(page) {
    await stepInto(page, "__print __width;\n__print 2;", 2);
    await setField(page, "#width", "9");
    await setField(page, "#seed", "77");
    await shows(page, "#progress", /^0 steps · seed 77$/);
    await press(page, "#step", 2);
    assert.deepEqual([await page.textContent("#status"), await page.textContent("#log")], ["Paused", "9\n"]);
  },

  async "goes on with a delay after a pause or a change of speed"(page) {
    await run(page, "__print 11;\n__delay 16000;\n__print 22;");
    await shows(page, "#log", "11");
    const began = Date.now();
    await page.click("#pause");
    await shows(page, "#status", "Paused");
    await page.click("#pause");
    await shows(page, "#status", "Running");
    await page.selectOption("#speed", "16×");
    await shows(page, "#log", "22");
    assert.ok(Date.now() - began > 900, "even at 16×, the delay takes a second");
  },

  async "resumes slowly after a long run"(page) {
    await run(
      page,
      "for (let i: int = 0; i < 9000; i = i + 1) {}\n__print 11;\n__delay 1;\nwhile (true) { __delay 1; }",
    );
    await shows(page, "#log", "11");
    await page.selectOption("#speed", "20/s");
    for (const line of [/address \d*[02468],/, /address \d*[13579],/]) await shows(page, "#next", line);
  },

  async "pauses an animation on a whole frame"(page) {
    const sweep = "for (let i: int = 0; i < 90000; i = i + 1) { __write i % 300, i / 300, n as colour; }";
    await run(page, `// size: 300x300\nfor (let n: int = 1; true; n = n + 1) { ${sweep} __delay 0; __print n; }`);
    await shows(page, "#log", "1");
    for (let times = 0; times < 3; times++) {
      await page.click("#pause");
      await shows(page, "#status", "Paused");
      assert.deepEqual(await pixel(page, 0, 0), await pixel(page, 299, 299));
      await page.click("#pause");
      await shows(page, "#status", "Running");
    }
  },

  async "steps back over more lines than the log keeps"(page) {
    await run(page, "let a: int[30000] = [7];\n__print a;");
    await shows(page, "#log", "20,000 earlier lines");
    await press(page, "#back");
    assert.equal(await page.textContent("#log"), "");
  },

  async "takes no step past the end, and can go to the start"(page) {
    await run(page, "__clear #ff0000;\n__print 11;");
    await shows(page, "#log", "11");
    await shows(page, "#status", "Finished");
    assert.ok(await page.isDisabled("#step"));
    await page.keyboard.press("F10");
    assert.deepEqual([await page.textContent("#log"), await pixel(page, 0, 0)], ["11\n", [255, 0, 0, 255]]);
    await page.keyboard.press("F7");
    await shows(page, "#progress", /^0 steps/);
    assert.equal(await page.textContent("#status"), "Paused");
  },

  async "stops at breakpoints, which move with their lines"(page) {
    await paste(page, "for (let i: int = 0; i < 3; i = i + 1) {\n__delay 1;\n__print i;\n}");
    await page.locator("#editor .cm-lineNumbers .cm-gutterElement", { hasText: /^3$/ }).click();
    await page.locator("#editor .cm-content").press("ControlOrMeta+Home");
    await page.keyboard.type("// moved\n");
    await page.click("#run");
    await shows(page, "#editor .next", "__print i");
    await page.click("#pause");
    await shows(page, "#frames .cell", "i 1");
    assert.equal(await page.textContent("#log"), "0\n");
    await page.locator("#editor .next").click();
    await page.keyboard.press("ControlOrMeta+b");
    assert.equal(await page.locator("#editor .breakpoint").count(), 0);
    await page.click("#pause");
    await shows(page, "#status", "Finished");
  },

  async "stops at a breakpoint that is set while the program runs"(page) {
    await run(page, "__print 11;\nwhile (true) {\n__delay 1;\n}");
    await shows(page, "#log", "11");
    await page.locator("#editor .cm-lineNumbers .cm-gutterElement", { hasText: /^3$/ }).click();
    await shows(page, "#editor .next", "__delay");
  },

  async "names the present colour of the cell under the pointer"(page) {
    await stepInto(page, "__clear #ff0000;\n__clear #0000ff;\n__print 1;", 2);
    await page.hover("#display");
    await shows(page, "#cell", "#ff0000");
    await page.keyboard.press("F10");
    await shows(page, "#cell", "#0000ff");
  },

  async "shows no stale value under -O"(page) {
    await page.check("#optimise");
    await stepInto(page, "let g: int = __width;\n__print g;\n__print g + 1;\ng = 7;\n__print g;\n__print 0;", 5);
    await shows(page, "#log", "7");
    assert.deepEqual(await texts(page, "#frames .cell"), []);
  },
};

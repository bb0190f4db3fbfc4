// The main path, in Firefox. Its driver is Puppeteer, so it shares no helpers with the other scenarios.

import assert from "node:assert/strict";

export async function mainPath(browser, { url }) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const shows = (selector, text) =>
    page.waitForFunction(
      (selector, text) => document.querySelector(selector).textContent.includes(text),
      {},
      selector,
      text,
    );
  const editorColour = (selector) => page.$eval(`#editor >>> ${selector}`, (found) => getComputedStyle(found).color);

  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(url);
  await shows("#status", "Finished");

  await page.click("#new");
  await page.keyboard.type("__clear #ff8000;\n__print wrong");
  await shows("#verdict", "error");
  for (const key of Array(5).fill("Backspace")) await page.keyboard.press(key);
  await page.keyboard.type("6 * 7;");
  await shows("#verdict", "No errors");
  assert.notEqual(await editorColour(".builtin"), await editorColour(".cm-line"));

  await page.click("#run");
  await shows("#log", "42");
  const pixel = await page.$eval("canvas", (canvas) => [...canvas.getContext("2d").getImageData(0, 0, 1, 1).data]);
  assert.deepEqual(pixel, [255, 128, 0, 255]);
  await page.click("#back");
  await shows("#next", "line 2");

  await page.click("#share");
  await page.waitForSelector("#share-dialog[open]");
  const link = await page.$eval("#link", (field) => field.value);
  await page.reload();
  await shows("#saved", "Saved in this browser");
  await page.goto(link);
  await shows("#log", "42");

  await page.click("#new");
  await page.keyboard.type("let n: int = 0; while (n < 10000000) { n = n + 1; } __print n;");
  await page.click("#run");
  await shows("#log", "10000000");
  if (await page.evaluate(() => "Suspending" in WebAssembly)) await shows("#progress", "machine code");
  assert.deepEqual(errors, []);
}

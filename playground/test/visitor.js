import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { paste, ready, shows } from "../scripts/visit.js";

export { paste, ready, shows };

/** Plays a scenario in a new browser profile. It fails if a page throws, breaks its policy or loads from elsewhere. */
export async function asVisitor(browser, { url, folder }, scenario) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    colorScheme: "light",
    hasTouch: true,
  });
  const complaints = [];
  context.on("weberror", (error) => complaints.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on(
    "request",
    (request) => request.url().startsWith(url) || request.url().startsWith("blob:") || complaints.push(request.url()),
  );
  const openTab = async (fragment = "") => {
    const page = await context.newPage();
    await page.goto(url + fragment);
    await ready(page);
    return page;
  };
  try {
    await scenario(await openTab(), { openTab, context, folder });
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}

export async function run(page, text) {
  await paste(page, text);
  await page.keyboard.press("Control+Enter");
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

export const editorText = async (page) => (await texts(page, "#editor .cm-line")).join("\n");

/** Returns the canvas's colour at a cell, counted from the bottom left. */
export function pixel(page, x, y) {
  return page
    .locator("canvas")
    .evaluate(
      (canvas, [x, y]) => [...canvas.getContext("2d").getImageData(x, canvas.height - 1 - y, 1, 1).data],
      [x, y],
    );
}

export async function setField(page, selector, value) {
  await page.fill(selector, value);
  await page.press(selector, "Tab");
}

export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}

/** Types at the end of the program. */
export async function type(page, text) {
  await page.locator("#editor .cm-content").press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

export const openFile = (page, name, buffer) => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });

export const ownPrograms = (page) => texts(page, "#programs optgroup[label='Your programs'] option");

/** Opens a program from the menu, and returns its text. */
export async function textOf(page, label) {
  await page.selectOption("#programs", { label });
  return editorText(page);
}

export function fillStorage(page) {
  return page.evaluate(() => {
    for (let size = 1 << 23; size >= 1;) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
}

export const freeStorage = (page) => page.evaluate(() => localStorage.removeItem("filler"));

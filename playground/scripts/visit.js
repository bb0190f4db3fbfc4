// Drives the page as a visitor does, for the tests, the measurements and the screenshot.

import { join } from "node:path";
import { launchChromium } from "./browser.js";
import { build, serve, withScratch } from "./site.js";

/** Builds the site, serves it beneath a sub-path, and calls use with its address and folder. */
export function withSite(use) {
  return withScratch(async (scratch) => {
    const folder = join(scratch, "course", "parl");
    await build(folder);
    const server = await serve(scratch, 0);
    try {
      await use({ url: `${server.url}course/parl/`, folder });
    } finally {
      await server.close();
    }
  });
}

/** Starts a browser, calls use with it, and closes it. */
export async function withBrowser(use, launch = launchChromium) {
  const browser = await launch();
  try {
    await use(browser);
  } finally {
    await browser.close();
  }
}

export async function ready(page) {
  await page.locator("#loading").waitFor({ state: "hidden" });
}

/** Pastes text over all that is in an editor. */
export async function paste(page, text, name = "Program") {
  const editor = page.getByRole("textbox", { name, exact: true });
  await editor.press("ControlOrMeta+a");
  await editor.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** Waits until something that matches a selector holds a text. */
export async function shows(page, selector, hasText) {
  await page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
}

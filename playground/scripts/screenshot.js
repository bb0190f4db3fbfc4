// npm run screenshot: remakes the manual's picture of the page.

import { join } from "node:path";
import { root } from "./site.js";
import { ready, shows, withBrowser, withSite } from "./visit.js";

await withSite(({ url }) =>
  withBrowser(async (browser) => {
    const page = await browser.newPage({ viewport: { width: 1560, height: 800 }, colorScheme: "dark" });
    await page.goto(url);
    await ready(page);
    await page.selectOption("#programs", "example:sierpinski");
    for (const [field, value] of Object.entries({ width: "64", height: "64", seed: "1" }))
      await page.fill(`#${field}`, value);
    await page.press("#seed", "Tab");
    await shows(page, "#progress", /seed 1$/);
    await shows(page, "#status", "Finished");
    // Going back from the end shows the whole picture, and the recursion that drew it.
    for (let step = 0; step < 7; step++) {
      const before = await page.textContent("#progress");
      await page.click("#back");
      await page.locator("#progress", { hasNotText: before }).waitFor();
    }
    await page.mouse.move(0, 0);
    await page.waitForTimeout(500);
    await page.screenshot({ path: join(root, "..", "docs", "images", "playground.png") });
  }),
);

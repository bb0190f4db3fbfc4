import assert from "node:assert/strict";
import { paste, reload, run, shows, type } from "./visitor.js";

const resize = (page, width, height) => page.setViewportSize({ width, height });

/** Waits until all of something can be seen: it is on the screen, and nothing clips it. */
async function inSight(locator) {
  const ratio = await locator.evaluate(
    (target) =>
      new Promise((resolve) => {
        const giveUp = setTimeout(resolve, 10_000, 0);
        const seen = ([{ intersectionRatio }]) => intersectionRatio > 0.98 && (clearTimeout(giveUp), resolve(1));
        new IntersectionObserver(seen, { threshold: 0.98 }).observe(target);
      }),
  );
  assert.equal(ratio, 1, `${locator} must be in sight`);
}

/** Lists the controls that reach past the side of their panel or of the screen. */
function cutOff(page) {
  return page.locator("#app :is(button, select, input):visible").evaluateAll((controls) =>
    controls.flatMap((control) => {
      const [box, room] = [control, control.closest(".panel") ?? document.body].map((it) => it.getBoundingClientRect());
      return box.left < room.left || box.right > Math.min(room.right, innerWidth) ? [control.id] : [];
    }),
  );
}

const recursive = `fun down(n: int, x: float) -> float {
    { { if (n > 0) { return down(n - 1, x) + x; } } }
    while (true) { __print 11; __delay 1000; }
    return x;
}
__print down(2, 0.1 + 0.2);`;

export const layout = {
  async "keeps the cursor in sight when problems are listed"(page) {
    await resize(page, 1366, 650);
    await paste(page, "__print 1;\n".repeat(80));
    await type(page, "__print wrong + 1.5 * true;");
    await shows(page, "#problems", "wrong");
    await inSight(page.locator("#editor .cm-lintRange-error").first());
  },

  async "leaves room to mend a line on a phone on its side"(page) {
    await resize(page, 844, 390);
    await paste(page, "let a: int = 1;\nlet b: int = a + 1.5;");
    await shows(page, "#verdict", "1 error");
    for (const selector of ["#editor .cm-lintRange-error", "#display", "#run"]) await inSight(page.locator(selector));
    assert.ok((await page.locator("#editor").boundingBox()).height > 100);
  },

  async "wraps its bars on a narrow screen"(page) {
    await paste(page, "__print 1;");
    await resize(page, 320, 600);
    assert.deepEqual(await cutOff(page), []);
    await page.click("#large");
    assert.deepEqual(await cutOff(page), []);
    await resize(page, 390, 800);
    assert.deepEqual(await cutOff(page), []);
  },

  async "keeps the picture in sight with large text, and remembers that"(page) {
    await resize(page, 1024, 768);
    await page.click("#large");
    await reload(page);
    assert.equal(await page.getAttribute("#large", "aria-pressed"), "true");
    await inSight(page.locator("#display"));
    assert.ok((await page.locator("#display").boundingBox()).height > 250);
    assert.deepEqual(await cutOff(page), []);
  },

  async "shows the calls without scrolling, and each float on one line"(page) {
    await resize(page, 1920, 1000);
    await run(page, recursive);
    await shows(page, "#log", "11");
    await page.click("#pause");
    await inSight(page.locator("#calls li").nth(2));
    const float = page.locator("#stack .cell", { hasText: "0.30000000000000004" }).first();
    const lines = await float.evaluate((cell) => {
      const text = new Range();
      text.selectNodeContents(cell);
      return [text.getClientRects().length, cell.scrollWidth - cell.clientWidth];
    });
    assert.deepEqual(lines, [1, 0]);
  },

  async "names a cell that is tapped"(page) {
    await resize(page, 390, 800);
    await run(page, "__clear #123456; __print 11;");
    await shows(page, "#log", "11");
    await page.tap("#display");
    await shows(page, "#cell", /^1[78], 1[78]\s+#123456$/);
  },
};

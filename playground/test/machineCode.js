// Long runs move to machine code, and must behave as they do on the interpreter.

import assert from "node:assert/strict";
import { pixel, run, setField, shows, texts } from "./visitor.js";

const inMachineCode = (page) => shows(page, "#progress", /^machine code ·/);

/** Keeps the interpreter busy for a second or so. */
const longLoop = "let n: int = 0;\nwhile (n < 8000000) { n = n + 1; }\n";

const mixed = `__print __random_int 1000;
__delay 1;
let sum: int = 0;
for (let i: int = 0; i < 2400000; i = i + 1) {
    sum = (sum + __random_int 1000) % 65521;
    if (i % 1000 == 0) { __write_box i % 31, sum % 31, 3, 4, (sum * 250) as colour; }
    if (i % 400000 == 0) { __print sum; __delay 0; }
}
__print __read 9, 9;`;

async function outcomeOf(page, text) {
  await setField(page, "#seed", "5");
  await run(page, text);
  await shows(page, "#log", /^(\d+\n){8}$/);
  await shows(page, "#status", "Finished");
  const picture = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  return [await page.textContent("#log"), picture];
}

export const machineCode = {
  async "gives the results that a browser without it gives"(page, { context, openTab }) {
    const fast = await outcomeOf(page, mixed);
    await inMachineCode(page);
    await context.route("**/worker.js*", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `delete WebAssembly.Suspending;${await response.text()}` });
    });
    const older = await openTab();
    assert.deepEqual(await outcomeOf(older, mixed), fast);
    assert.match(await older.textContent("#progress"), /^[\d,]+ steps/);
  },

  async "pauses, steps both ways from there, and goes on"(page) {
    await run(page, "let n: int = 0;\nwhile (true) {\nn = n + 1;\nif (n % 5000000 == 0) { __print n / 5000000; }\n}");
    await inMachineCode(page);
    await shows(page, "#log", /^3$/m);
    await page.click("#pause");
    await page.click("#step");
    await shows(page, "#progress", /^machine code \+ [1-9]/);
    const n = Number(/n (\d+)/.exec(await page.textContent("#frames"))[1]);
    const lines = (await page.textContent("#log")).trim().split("\n");
    assert.equal(lines.length, Math.floor(n / 5000000));
    await page.click("#back");
    await shows(page, "#notice", "goes back no further");

    await page.click("#pause");
    await inMachineCode(page);
    await shows(page, "#log", new RegExp(`^${lines.length + 2}$`, "m"));
    const printed = (await page.textContent("#log")).trim().split("\n").map(Number);
    assert.ok(printed.every((value, index) => value === printed[0] + index));
  },

  async "stops at a breakpoint that is set meanwhile"(page) {
    await run(page, "let n: int = 0;\nwhile (true) {\nn = n + 1;\n}");
    await inMachineCode(page);
    await page.locator("#editor .cm-lineNumbers .cm-gutterElement", { hasText: /^3$/ }).click();
    await shows(page, "#status", "Paused");
    assert.deepEqual(await texts(page, "#editor .next"), ["n = n + 1;"]);
  },

  async "reports a late fault, and then shows the machine there"(page) {
    await run(page, `${longLoop}__clear #ff0000;\n__print 1 / (n - n);`);
    await shows(page, "#log .fault", "division by zero");
    await shows(page, "#editor .failed", "1 / (n - n)");
    assert.deepEqual(await pixel(page, 0, 0), [255, 0, 0, 255]);
    await shows(page, "#frames .cell", "n 8000000");
  },

  async "leaves to the interpreter a recursion that is too deep for the browser"(page) {
    const deep = "fun down(n: int) -> int { if (n == 0) { return 0; } return down(n - 1) + 1; }";
    await run(page, `${deep}\n__print 7;\nlet n: int = 0;\nwhile (n < 3000000) { n = n + 1; }\n__print down(99000);`);
    await shows(page, "#log", "99000");
    assert.equal(await page.textContent("#log"), "7\n99000\n");
  },
};

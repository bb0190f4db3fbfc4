// The language service, in the editor.

import assert from "node:assert/strict";
import { paste, shows, texts, type } from "./visitor.js";

const program = "/* é😀 */\nfun twice(n: int) -> int { return 2 * n; }\nlet count: int = 1;\n";

/** Waits until the editor holds a text. */
function holds(page, text) {
  return page.waitForFunction((text) => {
    const lines = document.getElementById("editor").shadowRoot.querySelectorAll(".cm-line");
    return [...lines].map((line) => line.textContent).join("\n") === text;
  }, text);
}

async function accept(page, label) {
  await page.locator("#editor .cm-completionLabel").getByText(label, { exact: true }).click();
}

export const helping = {
  async "completes a name, and shows a call's arguments"(page) {
    await paste(page, program);
    await type(page, "__print twi");
    await shows(page, "#editor .cm-completionDetail", "(n: int) -> int");
    await accept(page, "twice");
    await page.keyboard.type("(");
    await shows(page, "#editor .signature b", "n: int");
    await page.keyboard.type("count);");
    await page.locator("#editor .signature").waitFor({ state: "detached" });
    await holds(page, `${program}__print twice(count);`);
  },

  async "completes an instruction, but leaves Enter after a whole one alone"(page) {
    await paste(page, ".main\n");
    await type(page, "hal");
    await accept(page, "halt");
    await page.keyboard.type("\nret");
    await shows(page, "#editor [aria-selected] .cm-completionLabel", /^ret$/);
    await page.keyboard.press("Enter", { delay: 100 });
    await holds(page, ".main\nhalt\nret\n");
  },

  async "explains a name, marks its mentions and goes to its declaration"(page) {
    await paste(page, `${program}__print twice(count);`);
    const call = page.locator("#editor .function", { hasText: "twice" }).nth(1);
    await call.hover();
    await shows(page, "#editor .tip", "fun twice(n: int) -> int");
    await call.click();
    await page.locator("#editor .mention").nth(1).waitFor();
    await page.keyboard.press("F12");
    await shows(page, "#editor .cm-activeLineGutter", "2");
  },

  async "shows where a listing's jumps land, and explains its instructions"(page) {
    await paste(page, ".main\npush #PC+3\njmp\nnop\nhalt");
    await page.locator("#editor .cm-line[data-hint='→ line 5']").waitFor();
    await page.locator("#editor .keyword", { hasText: "jmp" }).hover();
    await shows(page, "#editor .tip", "the stack holds 1 value");
  },

  async "fixes a problem from the list, the tooltip and the keyboard"(page) {
    const ways = [
      () => page.click("#problems .fix"),
      () => page.hover("#editor .cm-lintRange-error").then(() => page.click("#editor .cm-diagnosticAction")),
      () => page.keyboard.press("ControlOrMeta+."),
    ];
    for (const fix of ways) {
      await paste(page, `${program}__print twice(cuont);`);
      await shows(page, "#problems", "cuont is not declared");
      await fix();
      await holds(page, `${program}__print twice(count);`);
      await shows(page, "#verdict", "No errors");
    }
  },

  async "underlines a warning"(page) {
    await paste(page, "let idle: int = 1;");
    await shows(page, "#verdict", "1 warning");
    assert.deepEqual(await texts(page, "#editor .cm-lintRange-warning"), ["idle"]);
  },

  async "renames, unless the program would change"(page) {
    await paste(page, `${program}__print twice(count);`);
    for (let left = 0; left < 3; left++) await page.keyboard.press("ArrowLeft");
    page.once("dialog", (dialog) => dialog.accept("twice"));
    await page.keyboard.press("F2");
    await shows(page, "#notice", "already declared");
    page.once("dialog", (dialog) => dialog.accept("total"));
    await page.click("#rename");
    await holds(page, `${program}__print twice(count);`.replaceAll("count", "total"));
  },

  async "formats a listing, and renames its labels"(page) {
    await paste(page, ".main\n  push   0\npush .f\ncall\nhalt\n.f\nret");
    await page.keyboard.press("ArrowUp");
    page.once("dialog", (dialog) => dialog.accept("g"));
    await page.click("#rename");
    await holds(page, ".main\n  push   0\npush .g\ncall\nhalt\n.g\nret");
    await page.click("#format");
    await holds(page, ".main\npush 0\npush .g\ncall\nhalt\n.g\nret");
  },

  async "formats, and leaves the cursor and a breakpoint with their code"(page) {
    await paste(page, "__print 1;__print  2;\n__print 3+4;\n__print 5;");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ControlOrMeta+b");
    await page.click("#format");
    await holds(page, "__print 1;\n__print 2;\n__print 3 + 4;\n__print 5;\n");
    await shows(page, "#editor .cm-activeLineGutter", "3");
    await page.click("#run");
    await shows(page, "#editor .next", "3 + 4");
  },
};

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { downloaded, editorText, openFile, paste, ready, run, shows, texts } from "./visitor.js";

const focused = (page) => page.evaluate(() => document.activeElement.id);

export const editing = {
  async "underlines an error as it is typed, after characters of any width"(page) {
    await page.click("#new");
    await page.keyboard.type("/* é😀😀 */ __print wrong;");
    await shows(page, "#problems", "wrong is not declared");
    assert.deepEqual(await texts(page, "#editor .cm-lintRange-error"), ["wrong"]);
    assert.deepEqual(await texts(page, "#editor .builtin"), ["__print"]);
    assert.equal(await page.textContent("#problems .where"), "1:19");
    await page.hover("#editor .cm-lintRange-error");
    await shows(page, "#editor .cm-tooltip code", "wrong");
    assert.doesNotMatch(await page.textContent("#editor .cm-tooltip-lint"), /`/);
    await page.click("#run");
    await shows(page, "#status", "Cannot run");

    await page.click("#problems button");
    await page.keyboard.type("1; // ");
    await shows(page, "#verdict", "No errors");
    assert.deepEqual(await texts(page, "#editor .cm-lintRange-error"), []);
  },

  async "indents after a brace"(page) {
    await page.click("#new");
    await page.keyboard.type("if (true) {\n__print 1;\n__print 2;\n}\n__print 3;");
    assert.equal(await editorText(page), "if (true) {\n    __print 1;\n    __print 2;\n}\n__print 3;");
  },

  async "follows the dialect and -O"(page) {
    await paste(page, "__write_line 0, 0, 3, 3, #0000ff;");
    await shows(page, "#verdict", "1 error");
    await page.selectOption("#language", "dialect:pixardis");
    await shows(page, "#verdict", "No errors");
    await paste(page, "__print 6 * 7;");
    await page.check("#optimise");
    await shows(page, "#stage-text .cm-line", "push 42");
  },

  async "shows each stage, and links lines to instructions both ways"(page) {
    await paste(page, "let answer: int = 42;\n__print answer;");
    await shows(page, "#stage-text .cm-line", "push 42");
    await page.locator("#editor .cm-line").nth(1).hover();
    await shows(page, "#stage-text .linked", "print");
    assert.deepEqual(await texts(page, "#stage-text .linked"), ["push [0:0]", "print"]);
    await page.locator("#stage-text .cm-line", { hasText: "push 42" }).hover();
    await shows(page, "#editor .linked", "let answer");

    await page.click("#tab-tokens");
    await shows(page, "#stage-text .cm-line", /1:5 +name +answer/);
    await page.click("#tab-symbols");
    await shows(page, "#stage-text .cm-line", /answer +int +slot 0/);
    await page.click("#tab-tree");
    await page.waitForFunction(() => document.getElementById("tree").naturalWidth > 100);
  },

  async "never reads a program or its name as markup"(page) {
    const markup = "<img id=injected src=x>";
    await page.fill("#name", markup);
    await run(page, `__print 1; // ${markup}\n${markup}`);
    await shows(page, "#log", markup);
    await shows(page, "#programs", markup);
    await paste(page, `.main\n${markup}`);
    await shows(page, "#verdict", "parlvm check");
    assert.equal(await page.locator("#injected").count(), 0);
  },

  async "cuts huge views short, and says so"(page) {
    await paste(page, "__print 1 + 2 * 3;\n".repeat(30_000));
    await shows(page, "#stage-note", "first 100,000 rows");
    assert.ok((await page.locator("#stage-text .cm-line").count()) < 500);
    await page.click("#tab-tree");
    await shows(page, "#stage-note", "the page draws at most");
  },

  async "opens a file in UTF-16 with CRLF"(page) {
    await openFile(page, "week3.parl", Buffer.from("\ufeff// é\r\n__print 33;\r\n", "utf16le"));
    await shows(page, "#log", "33");
    const { name, content } = await downloaded(page, "#save");
    assert.deepEqual([name, String(content)], ["week3.parl", "// é\n__print 33;\n"]);
  },

  async "works by keyboard, with no trap"(page) {
    await page.locator("#editor .cm-content").press("ControlOrMeta+a");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "format");
    await page.focus("#tab-listing");
    await page.keyboard.press("Home");
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Tokens");
    await page.getByRole("tabpanel", { name: "Tokens" }).waitFor();
    for (let presses = 0; (await focused(page)) !== "log"; presses++) {
      assert.ok(presses < 20, "Tab must reach the end of the page");
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("F1");
    await page.getByRole("dialog").waitFor();
  },

  async "has styles that a browser of 2023 understands"(_, { folder }) {
    assert.doesNotMatch(await readFile(join(folder, "style.css"), "utf8"), /light-dark\(|color-mix\(|:has\(/);
  },

  async "follows the system's theme until one is chosen"(page) {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("#theme[aria-pressed=true]").waitFor();
    assert.notEqual(await background(), light);
    await page.click("#theme");
    await page.reload();
    await ready(page);
    assert.equal(await background(), light);
  },
};

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  downloaded,
  editorText,
  fillStorage,
  freeStorage,
  openFile,
  ownPrograms,
  paste,
  reload,
  run,
  setField,
  shows,
  textOf,
  type,
} from "./visitor.js";

const sampleLink = `#${(await readFile(new URL("../bridge/testdata/link-v1.txt", import.meta.url), "utf8")).trim()}`;

export const keeping = {
  async "keeps work through a reload, an example and a new tab"(page, { openTab }) {
    await paste(page, "__print 1; // mine");
    await setField(page, "#seed", "7");
    await reload(page);
    assert.deepEqual([await editorText(page), await page.inputValue("#seed")], ["__print 1; // mine", "7"]);
    await page.selectOption("#programs", "example:rainbow");
    await paste(page, "__print 2;");
    assert.deepEqual(await ownPrograms(page), ["my rainbow", "my rainbow 2"]);
    assert.equal(await textOf(page, "my rainbow"), "__print 1; // mine");
    assert.equal(await editorText(await openTab()), "__print 1; // mine");
  },

  async "shares a program with its dialect, size and seed"(page, { openTab }) {
    await page.selectOption("#language", "dialect:pixardis");
    await setField(page, "#height", "20");
    await setField(page, "#seed", "18446744073709551615");
    await run(page, "__write_line 0, 0, 1, 1, #ffffff; __print __random_int 1000000; __print __height; // 😀");
    await shows(page, "#log", /^\d+\s20\s$/);
    await page.click("#share");
    await page.getByRole("dialog").waitFor();
    const other = await openTab(new URL(await page.inputValue("#link")).hash);
    await shows(other, "#status", "Finished");
    assert.equal(await other.textContent("#log"), await page.textContent("#log"));
    assert.equal(await editorText(other), await editorText(page));
  },

  async "opens a link beside the visitor's work, also in an open page"(page) {
    await paste(page, "// mine");
    await page.evaluate((fragment) => (location.hash = fragment), sampleLink);
    await shows(page, "#log", "48");
    await paste(page, "// theirs, edited");
    await reload(page);
    assert.equal(await editorText(page), "// theirs, edited");
    assert.equal(await textOf(page, "my rainbow"), "// mine");
  },

  async "explains a damaged link, and shows the visitor's work"(page, { openTab }) {
    await paste(page, "// mine");
    const other = await openTab(sampleLink.slice(0, -10));
    await shows(other, "#notice", "This link is damaged");
    assert.equal(await editorText(other), "// mine");
  },

  async "opens what version 1 stored, and deletes only when told twice"(page) {
    const stored =
      '{"name":"old","text":"__print __width;","dialect":"course","format":"","optimise":false,"width":9,"height":8,"seed":"3"}';
    await page.evaluate((stored) => localStorage.setItem("parl.v1.program.1-2", stored), stored);
    await reload(page);
    assert.equal(await textOf(page, "old"), "__print __width;");
    await page.click("#run");
    await shows(page, "#log", "9");
    await page.click("#delete"); // the question is dismissed
    assert.deepEqual(await ownPrograms(page), ["old"]);
    page.once("dialog", (dialog) => dialog.accept());
    await page.click("#delete");
    assert.deepEqual(await ownPrograms(page), []);
  },

  async "says when storage is full, and holds on to the work"(page) {
    const text = `// ${"mine ".repeat(100)}`;
    await fillStorage(page);
    await paste(page, text);
    await shows(page, "#notice", "storage is full");
    await shows(page, "#saved", "Not saved");
    await page.selectOption("#programs", "example:fire");
    assert.equal(await textOf(page, "my rainbow (not saved)"), text);
    page.once("dialog", (dialog) => dialog.accept());
    await reload(page);
    assert.deepEqual([await editorText(page), await page.textContent("#saved")], [text, "Not saved"]);

    await page.selectOption("#programs", "example:fire");
    await freeStorage(page);
    await shows(page, "#programs option", /^my rainbow$/);
    assert.equal(await page.textContent("#notice-text"), "");
    await reload(page);
    assert.equal(await textOf(page, "my rainbow"), text);
  },

  async "works with storage turned off"(page) {
    await page.addInitScript(() => {
      for (const area of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, area, {
          get: () => {
            throw new DOMException("denied", "SecurityError");
          },
        });
      }
    });
    await reload(page);
    await page.click("#large");
    await run(page, "__print 11;");
    await shows(page, "#log", "11");
    await page.selectOption("#programs", "example:fire");
    assert.equal(await textOf(page, "my rainbow (not saved)"), "__print 11;");
  },

  async "saves an edit that fits only in the place of the version before"(page) {
    await paste(page, `// ${"long ".repeat(100)}`);
    await fillStorage(page);
    await paste(page, `// ${"short".repeat(90)}`);
    assert.equal(await page.textContent("#saved"), "Saved in this browser");
  },

  async "edits what version 1 stored, with its settings, though two have one name"(page) {
    const old = { name: "old", dialect: "course", format: "", optimise: true, width: 9, height: 8, seed: "3" };
    await page.evaluate((old) => {
      localStorage.setItem("parl.v1.program.1-2", JSON.stringify({ ...old, text: "// one" }));
      localStorage.setItem("parl.v1.program.3-4", JSON.stringify({ ...old, text: "// two" }));
    }, old);
    await page.addInitScript(() => sessionStorage.setItem("parl.v1.tab", '"parl.v1.program.3-4"'));
    await reload(page);
    await type(page, "!");
    await reload(page);
    assert.deepEqual(await ownPrograms(page), ["old", "old 2"]);
    const fields = ["#language", "#width", "#height", "#seed"];
    assert.deepEqual(await Promise.all(fields.map((field) => page.inputValue(field))), [
      "dialect:course",
      "9",
      "8",
      "3",
    ]);
    assert.ok(await page.isChecked("#optimise"));
    assert.deepEqual([await textOf(page, "old"), await textOf(page, "old 2")], ["// one", "// two!"]);
  },

  async "opens what version 2 stored"(page) {
    const stored =
      '{"name":"new","text":"__print 5;","dialect":"","format":"","optimise":false,"width":9,"height":8,"seed":"","listing":".main"}';
    await page.evaluate((stored) => localStorage.setItem("parl.v2.program.1-2.3-4", stored), stored);
    await reload(page);
    assert.equal(await textOf(page, "new"), "__print 5;");
  },

  async "keeps each program's undo history"(page) {
    await paste(page, "// first");
    await page.click("#new");
    await paste(page, "// second");
    await textOf(page, "my rainbow");
    await page.locator("#editor .cm-content").press("ControlOrMeta+z");
    assert.match(await editorText(page), /__write/);
    await textOf(page, "untitled");
    await page.locator("#editor .cm-content").press("ControlOrMeta+z");
    assert.doesNotMatch(await editorText(page), /second/);
  },

  async "gives no two programs one name, and no name two extensions"(page) {
    await setField(page, "#name", "task1.parl");
    assert.equal((await downloaded(page, "#save")).name, "task1.parl");
    await page.click("#new");
    await setField(page, "#name", "task1");
    assert.equal(await page.inputValue("#name"), "task1 2");
    assert.deepEqual(await ownPrograms(page), ["task1", "task1 2"]);
  },

  async "keeps an opened file in the menu, once"(page) {
    for (let times = 0; times < 2; times++) {
      await openFile(page, "week3.parl", Buffer.from("__print 33;\r\n"));
      await shows(page, "#log", "33");
      await page.selectOption("#programs", "example:fire");
      await page.locator("#log", { hasNotText: "33" }).waitFor();
      assert.deepEqual(await ownPrograms(page), ["week3"]);
    }
  },

  async "says that a file is not in UTF-8"(page) {
    await openFile(page, "old.parl", Buffer.from("__print 1;\n// café crème", "latin1"));
    await shows(page, "#notice", /old.parl is not in UTF-8.* 2 characters .* line 2/);
    await shows(page, "#log", "1");
    await shows(page, "#notice", "not in UTF-8");
    await page.click("#new");
    assert.equal(await page.textContent("#notice-text"), "");
  },
};

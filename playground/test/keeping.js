import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { editorText, paste, ready, run, setField, shows, texts } from "./visitor.js";

const sampleLink = `#${(await readFile(new URL("../bridge/testdata/link-v1.txt", import.meta.url), "utf8")).trim()}`;

const ownPrograms = (page) => texts(page, "#programs optgroup[label='Your programs'] option");

async function reload(page) {
  await page.reload();
  await ready(page);
}

async function textOf(page, label) {
  await page.selectOption("#programs", { label });
  return editorText(page);
}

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

  async "keeps both when two tabs edit one program"(page, { openTab }) {
    await paste(page, "// start");
    const other = await openTab();
    await paste(other, "// second tab");
    await page.waitForFunction(() => JSON.stringify(localStorage).includes("second tab"));
    await paste(page, "// first tab");
    await shows(page, "#notice", "Another tab");
    await reload(other);
    assert.equal(await editorText(other), "// second tab");
    assert.equal(await textOf(other, "my rainbow 2"), "// first tab");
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
    await page.evaluate(() => {
      for (let size = 1 << 23, key = 0; size > 16;) {
        try {
          localStorage.setItem(`filler${key++}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await paste(page, text);
    await shows(page, "#notice", "storage is full");
    await shows(page, "#saved", "Not saved");
    await page.selectOption("#programs", "example:fire");
    assert.equal(await textOf(page, "my rainbow"), text);
  },
};

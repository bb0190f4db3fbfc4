// No order of events in any number of tabs may lose text.

import assert from "node:assert/strict";
import { editorText, fillStorage, freeStorage, ownPrograms, paste, reload, shows, textOf, type } from "./visitor.js";

async function remove(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#delete");
}

/** Waits until a tab can see each text in the storage. */
function stored(page, ...wanted) {
  return page.waitForFunction((wanted) => wanted.every((text) => JSON.stringify(localStorage).includes(text)), wanted);
}

async function allTexts(page) {
  const found = [];
  for (const name of await ownPrograms(page)) found.push(await textOf(page, name));
  return found.sort();
}

export const tabs = {
  async "keeps both when two edit one program"(a, { openTab }) {
    await paste(a, "// start");
    const b = await openTab();
    await paste(b, "// second tab");
    await shows(a, "#saved", "Changed in another tab");
    await paste(a, "// first tab");
    await shows(a, "#notice", "Another tab");
    await reload(b);
    assert.equal(await editorText(b), "// second tab");
    assert.equal(await textOf(b, "my rainbow 2"), "// first tab");
  },

  async "keeps both when they type at the same moment"(a, { openTab }) {
    await paste(a, "//");
    const b = await openTab();
    await Promise.all([type(a, "aaaaaaaaaaaa"), type(b, "bbbbbbbbbbbb")]);
    await stored(a, "//aaaaaaaaaaaa", "//bbbbbbbbbbbb");
    await reload(a);
    assert.deepEqual(await allTexts(a), ["//aaaaaaaaaaaa", "//bbbbbbbbbbbb"]);
  },

  async "keeps both when one could not save at first"(a, { openTab }) {
    await paste(a, `// ${"spare ".repeat(100)}`);
    await a.click("#new");
    await type(a, "//");
    const b = await openTab();
    await fillStorage(a);
    await type(a, "A".repeat(50));
    await shows(a, "#saved", "Not saved");
    await textOf(b, "my rainbow");
    await remove(b);
    await type(b, "B");
    await a.selectOption("#programs", "example:fire");
    await stored(a, "A".repeat(50));
    await textOf(a, "untitled");
    await type(a, "!");
    await stored(b, "A".repeat(50), "B", "!");
    await reload(b);
    const all = (await allTexts(b)).join("\n");
    assert.ok(all.includes("A".repeat(50)) && all.includes("B") && all.includes("!"), all);
  },

  async "keeps what was typed after the text that another tab deletes"(a, { openTab }) {
    await paste(a, "// old");
    const b = await openTab();
    await type(a, " and new");
    await shows(b, "#saved", "Changed in another tab");
    await stored(b, "// old and new");
    await remove(b);
    await shows(b, "#notice", "newer version is kept");
    await reload(a);
    assert.deepEqual([await editorText(a), await a.textContent("#saved")], ["// old and new", "Saved in this browser"]);
  },

  async "holds on to an open program that another tab deletes"(a, { openTab }) {
    await paste(a, "// mine");
    await remove(await openTab());
    await shows(a, "#saved", "Deleted in another tab");
    await reload(a);
    await type(a, "!");
    assert.deepEqual(await allTexts(a), ["// mine!"]);
  },

  async "keeps what a tab of version 1 writes meanwhile"(a) {
    const writeInPlace = (text) => localStorage.setItem("parl.v1.program.1-2", JSON.stringify({ name: "old", text }));
    await a.evaluate(writeInPlace, "// before");
    await reload(a);
    await textOf(a, "old");
    await a.evaluate(writeInPlace, "// after");
    await type(a, "!");
    assert.deepEqual(await allTexts(a), ["// after", "// before!"]);
  },

  async "loses no word in a random story of three"(a, { openTab }) {
    let seed = 11;
    const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
    await paste(a, "//");
    const pages = [a, await openTab(), await openTab()];
    const kept = new Set();
    const write = async (page, turn) => {
      await type(page, `w${turn};`);
      kept.add(`w${turn};`);
    };
    const change = async (page) => {
      const own = await page.locator("#programs optgroup[label='Your programs'] option").count();
      const first = await page.locator("#programs > option").count();
      if (own > 0) await page.selectOption("#programs", { index: first + pick([...Array(own).keys()]) });
    };
    const discard = async (page) => {
      if (await page.isHidden("#delete")) return;
      for (const word of (await editorText(page)).match(/w\d+;/g) ?? []) kept.delete(word);
      await remove(page);
    };
    const reloadIfSaved = async (page) => {
      if (!(await ownPrograms(page)).some((name) => name.includes("not saved"))) await reload(page);
    };
    const events = [write, write, write, write, change, change, discard, reloadIfSaved, fillStorage, freeStorage];
    for (let turn = 0; turn < 60; turn++) await pick(events)(pick(pages), turn);

    await freeStorage(a);
    assert.ok(kept.size > 10);
    await stored(a, ...kept);
  },
};

// npm run measure [-- --runs N PROGRAM…]: the size of the download, and the page's run time beside Lua's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { root } from "./site.js";
import { paste, ready, shows, withBrowser, withSite } from "./visit.js";

const programs = join(root, "..", "bench", "programs");
const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "3" } },
  allowPositionals: true,
});
const runs = Number(values.runs);
const sizeTarget = 2_500_000;

const row = (name, ...cells) => console.log(name.padEnd(16) + cells.map((cell) => cell.padStart(14)).join(""));

async function measureSize(folder) {
  let [plain, compressed] = [0, 0];
  row("file", "bytes", "with gzip");
  for (const name of await readdir(folder)) {
    const content = await readFile(join(folder, name));
    const packed = Math.min(content.length, gzipSync(content).length);
    row(name, content.length.toLocaleString("en"), packed.toLocaleString("en"));
    [plain, compressed] = [plain + content.length, compressed + packed];
  }
  row("all", plain.toLocaleString("en"), compressed.toLocaleString("en"));
  assert.ok(compressed < sizeTarget, `the download must stay under ${sizeTarget} bytes`);
}

/** Times a run from the click on Run until the page says that it has ended. */
function timeInPage(page) {
  return page.evaluate(async () => {
    const status = document.getElementById("status");
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver(() => /Finished|error|Cannot/.test(status.textContent) && resolve()).observe(status, {
        childList: true,
      });
      document.getElementById("run").click();
    });
    const seconds = (performance.now() - start) / 1000;
    const steps = Number(/[\d,]+/.exec(document.getElementById("progress").textContent)[0].replaceAll(",", ""));
    return { seconds, steps, output: document.getElementById("log").textContent };
  });
}

function timeLua(file) {
  const start = performance.now();
  const output = execFileSync("lua5.4", [file], { encoding: "utf8" });
  return { seconds: (performance.now() - start) / 1000, output };
}

async function fastest(time) {
  const results = [];
  for (let run = 0; run < runs; run++) results.push(await time());
  return results.sort((a, b) => a.seconds - b.seconds)[0];
}

async function measureSpeed(page) {
  const names =
    positionals.length > 0
      ? positionals
      : (await readdir(programs)).flatMap((name) => /^(.*)\.parl$/.exec(name)?.[1] ?? []);
  let logSum = 0;
  row("program", "lua5.4", "page", "÷ Lua", "M steps/s");
  for (const name of names) {
    await paste(page, await readFile(join(programs, `${name}.parl`), "utf8"));
    await shows(page, "#verdict", "No errors");
    const lua = await fastest(() => timeLua(join(programs, `${name}.lua`)));
    const ours = await fastest(() => timeInPage(page));
    assert.equal(ours.output, lua.output, `${name} must print the same in both languages`);
    const ratio = ours.seconds / lua.seconds;
    logSum += Math.log(ratio);
    row(
      name,
      `${lua.seconds.toFixed(2)} s`,
      `${ours.seconds.toFixed(2)} s`,
      ratio.toFixed(1),
      (ours.steps / ours.seconds / 1e6).toFixed(0),
    );
  }
  row("geometric mean", "", "", Math.exp(logSum / names.length).toFixed(1));
}

await withSite(({ url, folder }) =>
  withBrowser(async (browser) => {
    await measureSize(folder);
    console.log(`\nChromium ${browser.version()}, best of ${runs}`);
    const page = await browser.newPage({ reducedMotion: "reduce" }); // so that no example plays
    await page.goto(url);
    await ready(page);
    for (const side of ["#width", "#height"]) await page.fill(side, "256"); // as the programs expect
    await measureSpeed(page);
  }),
);

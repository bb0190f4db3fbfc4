// npm run measure [-- --runs N PROGRAM…]: the size of the download, the page's run time beside Lua's,
// and how soon it answers Pause. The tables are those of docs/performance.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { root } from "./site.js";
import { paste, ready, shows, withBrowser, withSite } from "./visit.js";

const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "3" } },
  allowPositionals: true,
});
const runs = Number(values.runs);
const sizeTarget = 2_500_000;

const endless = {
  "a silent loop": "let n: int = 0; while (true) { n = (n + 1) % 7; }",
  "a flood of prints": "for (let i: int = 0; true; i = i + 1) { __print i; }",
  "an animation at 300 by 300": `// size: 300x300
    for (let n: int = 0; true; n = n + 1) {
      for (let i: int = 0; i < 90000; i = i + 1) { __write i % 300, i / 300, (i * n) as colour; }
      __delay 16;
    }`,
};

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const milliseconds = (time) => `${time.toFixed(0)} ms`;

function heading(...names) {
  console.log();
  row(...names);
  row(...names.map(() => "---"));
}

async function measureSize(folder) {
  let [plain, compressed] = [0, 0];
  for (const name of await readdir(folder)) {
    const content = await readFile(join(folder, name));
    plain += content.length;
    compressed += Math.min(content.length, gzipSync(content).length);
  }
  const [withGzip, without] = [compressed, plain].map((bytes) => `${(bytes / 1e6).toFixed(2)} MB`);
  console.log(`The site is ${withGzip} to download with gzip, and ${without} from a host that compresses nothing.`);
  assert.ok(plain < sizeTarget, `the download must stay under ${sizeTarget} bytes`);
}

/** Times from the click on a button until a part of the page changes to match a pattern. */
function timeClick(page, button, part, pattern) {
  return page.evaluate(
    ([button, part, pattern]) =>
      new Promise((resolve) => {
        const [watched, start] = [document.querySelector(part), performance.now()];
        const look = () => pattern.test(watched.textContent) && resolve(performance.now() - start);
        new MutationObserver(look).observe(watched, { childList: true });
        document.querySelector(button).click();
      }),
    [button, part, pattern],
  );
}

async function median(measure) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await measure());
  return times.sort((a, b) => a - b)[runs >> 1];
}

async function measureSpeed(page, folder) {
  const path = join(root, "..", "bench", folder);
  const all = (await readdir(path)).filter((name) => name.endsWith(".parl")).map((name) => basename(name, ".parl"));
  const names = all.filter((name) => positionals.length === 0 || positionals.includes(name));
  let logSum = 0;
  for (const name of names) {
    const text = await readFile(join(path, `${name}.parl`), "utf8");
    await paste(page, text.replaceAll(/__delay \d+/g, "__delay 0")); // Lua does not wait either
    let printed;
    const lua = await median(() => {
      const start = performance.now();
      printed = execFileSync("lua5.4", [join(path, `${name}.lua`)], { encoding: "utf8" });
      return performance.now() - start;
    });
    const ours = await median(() => timeClick(page, "#run", "#status", /Finished|error|Cannot/));
    assert.equal(await page.textContent("#log"), printed, `${name} must print the same in both languages`);
    logSum += Math.log(ours / lua);
    row(name, milliseconds(lua), milliseconds(ours), (ours / lua).toFixed(2));
  }
  if (names.length > 1)
    row(`**geometric mean, ${folder}/**`, "", "", `**${Math.exp(logSum / names.length).toFixed(2)}**`);
}

/** Pauses each endless program after two seconds, and then steps. */
async function measurePause(page) {
  for (const [name, text] of Object.entries(endless)) {
    await paste(page, text);
    const [pauses, steps] = [[], []];
    for (let run = 0; run < runs; run++) {
      await page.click("#run");
      await shows(page, "#progress", /^machine code ·/);
      await page.waitForTimeout(2000);
      pauses.push(await timeClick(page, "#pause", "#status", /Paused/));
      steps.push(await timeClick(page, "#step", "#progress", /step/));
    }
    row(name, milliseconds(Math.max(...pauses)), milliseconds(Math.max(...steps)));
  }
}

await withSite(async ({ url, folder }) => {
  await measureSize(folder);
  await withBrowser(async (browser) => {
    console.log(`Chromium ${browser.version()}; the median of ${runs} runs, and the slowest of as many pauses.`);
    const page = await browser.newPage({ reducedMotion: "reduce" }); // so that no example plays
    await page.goto(url);
    await ready(page);
    for (const side of ["#width", "#height"]) await page.fill(side, "256"); // as the programs expect
    heading("program", "Lua 5.4", "the page", "÷ Lua");
    for (const folder of ["programs", "unseen"]) await measureSpeed(page, folder);
    heading("paused after 2 s of", "Pause answers in", "the first Step in");
    await measurePause(page);
  });
});

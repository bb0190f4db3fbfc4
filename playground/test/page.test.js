// Builds the site, and uses it in browsers. With an argument, only the scenarios whose names match it are played.

import { test } from "node:test";
import { launchFirefox } from "../scripts/browser.js";
import { withBrowser, withSite } from "../scripts/visit.js";
import { editing } from "./editing.js";
import { mainPath } from "./firefox.js";
import { helping } from "./helping.js";
import { keeping } from "./keeping.js";
import { layout } from "./layout.js";
import { machineCode } from "./machineCode.js";
import { results } from "./results.js";
import { running } from "./running.js";
import { stepping } from "./stepping.js";
import { tabs } from "./tabs.js";
import { asVisitor } from "./visitor.js";

const wanted = new RegExp(process.argv[2] ?? "");

await withSite(async (site) => {
  await withBrowser(async (browser) => {
    for (const [topic, scenarios] of Object.entries({
      editing,
      helping,
      running,
      stepping,
      machineCode,
      results,
      keeping,
      tabs,
      layout,
    })) {
      for (const [does, scenario] of Object.entries(scenarios)) {
        const name = `${topic}: ${does}`;
        if (wanted.test(name)) await test(name, { timeout: 120_000 }, () => asVisitor(browser, site, scenario));
      }
    }
  });
  const name = "firefox: edits, runs, steps, keeps and shares a program";
  if (wanted.test(name))
    await test(name, { timeout: 240_000 }, () => withBrowser((browser) => mainPath(browser, site), launchFirefox));
});

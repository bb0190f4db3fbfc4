// Builds the site, and uses it in Chromium. With an argument, only the scenarios whose names match it are played.

import { test } from "node:test";
import { withBrowser, withSite } from "../scripts/visit.js";
import { editing } from "./editing.js";
import { keeping } from "./keeping.js";
import { running } from "./running.js";
import { tabs } from "./tabs.js";
import { asVisitor } from "./visitor.js";

const wanted = new RegExp(process.argv[2] ?? "");

await withSite(async (site) => {
  await withBrowser(async (browser) => {
    for (const [topic, scenarios] of Object.entries({ editing, running, keeping, tabs })) {
      for (const [does, scenario] of Object.entries(scenarios)) {
        const name = `${topic}: ${does}`;
        if (wanted.test(name)) await test(name, { timeout: 120_000 }, () => asVisitor(browser, site, scenario));
      }
    }
  });
});

// Builds the site, and uses it in Chromium.

import { test } from "node:test";
import { withSite } from "../scripts/visit.js";
import { editing } from "./editing.js";
import { keeping } from "./keeping.js";
import { running } from "./running.js";
import { asVisitor } from "./visitor.js";

await test("the playground", (t) =>
  withSite(async (site) => {
    for (const [name, scenario] of Object.entries({ ...editing, ...running, ...keeping })) {
      await t.test(name, { timeout: 120_000 }, () => asVisitor(site, scenario));
    }
  }));

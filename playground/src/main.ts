// The playground's page. All that it knows of PArL it asks of Go, in workers:
// one compiles as the visitor types, and one runs the program.

import { Bridge, loadProgram } from "./go/bridge";
import { part } from "./page/dom";
import { wireTextSize, wireTheme } from "./page/looks";
import { wireShortcuts } from "./page/shortcuts";
import { Playground } from "./playground";

async function main(): Promise<void> {
  wireTheme();
  wireTextSize();
  wireShortcuts();
  const compiler = new Bridge(await loadProgram(), "compiler");
  const { result: catalogue } = await compiler.call("catalogue", null);
  await new Playground(compiler, catalogue).start();
  part("loading").hidden = true;
  part("app").inert = false;
}

main().catch((error: unknown) => {
  const needs = "It needs a browser of 2023 or later, and a web server rather than a file.";
  part("loading").textContent = `The playground could not start: ${String(error)}. ${needs}`;
});

// npm start [-- PORT]: builds the site and serves it on loopback.

import { join } from "node:path";
import { build, root, serve } from "./site.js";

const folder = join(root, "dist");
await build(folder);
try {
  const { url } = await serve(folder, Number(process.argv[2] ?? 8036));
  console.log(`The playground is at ${url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`${error.message}\nChoose another port with: npm start -- PORT`);
  process.exitCode = 1;
}

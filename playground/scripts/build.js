// npm run build [-- FOLDER]: writes the site for a static host.

import { join, resolve } from "node:path";
import { build, root } from "./site.js";

// npm runs a script in the package's folder, but a path is meant from where the user stands.
const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? "", process.argv[2]) : join(root, "dist");
await build(folder);
console.log(`The site is in ${folder}`);

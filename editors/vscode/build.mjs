// Bundles the extension, and gathers the licences of the libraries that go into the bundle.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  platform: "node",
  external: ["vscode"],
  bundle: true,
  minify: true,
  metafile: true,
});

const libraries = new Set(Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
let licences = "";
for (const library of libraries) {
  const name = (await readdir(library)).find((file) => /^licen[cs]e/i.test(file));
  licences += `${library.split("/").at(-1)}\n\n${await readFile(`${library}/${name}`, "utf8")}\n\n`;
}
await writeFile("dist/licences.txt", licences);

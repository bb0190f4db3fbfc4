// Builds the site, and serves a folder.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import * as esbuild from "esbuild";
import * as lightningcss from "lightningcss";
import lzma from "lzma-native";

export const root = join(import.meta.dirname, "..");

/** Styles and scripts are lowered for these versions, to which any browser of 2023 or later can be updated. */
const oldestBrowsers = { chrome: [109, 0], firefox: [115, 0], safari: [16, 4] };

const go = (...args) =>
  execFileSync("go", args, {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, GOOS: "js", GOARCH: "wasm" },
  }).trim();

/** Calls use with a new folder, and removes that afterwards. */
export async function withScratch(use) {
  const folder = await mkdtemp(join(tmpdir(), "parl-playground-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Writes the site's files into a folder, and touches nothing else there. */
export async function build(folder) {
  const program = await withScratch((scratch) => {
    go("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", join(scratch, "parl.wasm"), "./wasm");
    return readFile(join(scratch, "parl.wasm"));
  });
  const hash = createHash("sha256").update(program);
  hash.update(await readFile(join(root, "package-lock.json")));
  for (const name of (await readdir(join(root, "src"), { recursive: true })).sort()) {
    if (extname(name)) hash.update(await readFile(join(root, "src", name)));
  }
  const version = hash.digest("hex").slice(0, 12);
  const goRoot = go("env", "GOROOT");

  await mkdir(folder, { recursive: true });
  const { metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: { main: "src/main.ts", worker: "src/go/worker.ts" },
    outdir: folder,
    bundle: true,
    minify: true,
    target: Object.entries(oldestBrowsers).map(([name, version]) => name + version.join(".")),
    metafile: true,
    define: { BUILD: JSON.stringify(version) },
    alias: { "go:wasm_exec": join(goRoot, "lib", "wasm", "wasm_exec.js") },
  });
  await writeFile(join(folder, "style.css"), styles());
  const page = await readFile(join(root, "src", "index.html"), "utf8");
  await writeFile(join(folder, "index.html"), page.replaceAll("?BUILD", `?${version}`));
  await writeFile(join(folder, "parl.wasm.bin"), await lzma.compress(program));
  await copyFile(join(root, "src", "icon.svg"), join(folder, "icon.svg"));
  await writeFile(join(folder, "licences.txt"), await licences(goRoot, Object.keys(metafile.inputs)));
}

/** Bundles the styles with a tool of their own, because esbuild cannot lower light-dark(). */
function styles() {
  const targets = Object.fromEntries(
    Object.entries(oldestBrowsers).map(([name, [major, minor]]) => [name, (major << 16) | (minor << 8)]),
  );
  return lightningcss.bundle({ filename: join(root, "src", "styles", "style.css"), minify: true, targets }).code;
}

/** Gathers the licences of the code that the site is made of, which ask to go with every copy. */
async function licences(goRoot, bundled) {
  const modules = go("list", "-deps", "-f", "{{with .Module}}{{.Path}}={{.Dir}}{{end}}", "./wasm").split("\n");
  const packages = bundled.flatMap((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  const folders = new Map([
    ["Go", goRoot],
    ...modules.filter(Boolean).map((line) => line.split(/=(.*)/)),
    ...packages.map((name) => [name, join(root, "node_modules", name)]),
  ]);
  let text = "";
  for (const [name, folder] of folders) {
    const file = join(folder, "LICENSE");
    if (existsSync(file)) text += `==== ${name} ====\n\n${await readFile(file, "utf8")}\n`;
  }
  return text;
}

/** Serves a folder to this machine alone. Port 0 takes any that is free. */
export async function serve(folder, port) {
  const context = await esbuild.context({ logLevel: "silent" });
  try {
    const server = await context.serve({ servedir: folder, host: "127.0.0.1", port });
    return { url: `http://127.0.0.1:${server.port}/`, close: () => context.dispose() };
  } catch (error) {
    await context.dispose();
    throw error;
  }
}

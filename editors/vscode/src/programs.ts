import { execFile } from "node:child_process";
import path from "node:path";
import * as vscode from "vscode";

type Program = "parlc" | "parlvm";

/** Returns the command that starts a program: in the folder that the settings name, or else on the PATH. */
export function commandFor(program: Program): string {
  const folder = vscode.workspace.getConfiguration("parl").get<string>("folder", "");
  return folder === "" ? program : path.join(folder, program);
}

/** Returns what a program writes. If it cannot be started, this tells the user what to do and returns nothing. */
export function run(program: Program, args: string[], input = ""): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = execFile(commandFor(program), args, { maxBuffer: Infinity }, (error, output) => {
      const started = typeof error?.code !== "string"; // a program that ran has a number for its code
      if (!started) void explainMissing(program);
      resolve(started ? output : undefined);
    });
    // A program that ends without reading its input has already said why.
    child.stdin?.on("error", () => undefined).end(input);
  });
}

export async function isInstalled(program: Program): Promise<boolean> {
  return (await run(program, ["--version"])) !== undefined;
}

async function explainMissing(program: Program): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `${program} was not found. Unpack the PArL tools release for this computer, ` +
      `and choose the folder that holds ${program}. Putting that folder on the PATH works too.`,
    "Choose the folder",
  );
  const chosen = choice && (await vscode.window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false }));
  if (chosen) {
    await vscode.workspace.getConfiguration("parl").update("folder", chosen[0]?.fsPath, true);
  }
}

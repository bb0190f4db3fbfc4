import path from "node:path";
import * as vscode from "vscode";
import { commandFor, isInstalled, run } from "./programs";

/** Runs the file in the window, and again whenever it is saved. Its prints go to a terminal. */
export async function runInWindow({ document }: vscode.TextEditor): Promise<void> {
  if (document.uri.scheme !== "file") {
    void vscode.window.showInformationMessage("Save the program as a file first, so that parlvm can watch it.");
    return;
  }
  await document.save();
  if (!(await isInstalled("parlvm"))) return;
  // No shell comes between, so the file's name needs no quoting.
  const terminal = vscode.window.createTerminal({
    name: `parlvm ${path.basename(document.fileName)}`,
    shellPath: commandFor("parlvm"),
    shellArgs: ["--watch", document.fileName],
  });
  terminal.show(true);
}

/** Gives parlc the text as it stands in the editor, and returns what it writes. */
async function compile(document: vscode.TextDocument, ...flags: string[]): Promise<string | undefined> {
  const output = await run("parlc", ["--no-warnings", ...flags, "-"], document.getText());
  if (output === "") {
    void vscode.window.showErrorMessage("Mend the program's errors first. The Problems panel lists them.");
    return undefined;
  }
  return output;
}

export async function showTree({ document }: vscode.TextEditor): Promise<void> {
  const svg = await compile(document, "--ast=svg");
  if (svg === undefined) return;
  const title = `Tree of ${path.basename(document.fileName)}`;
  const panel = vscode.window.createWebviewPanel("parl.tree", title, vscode.ViewColumn.Beside);
  // As an image, nothing in the picture can run.
  panel.webview.html = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <img alt="The syntax tree" style="max-width: none; max-height: none; margin: 1em 0"
      src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">`;
}

/** Shows listings as documents that cannot be edited, and so never ask to be saved. */
export class Listings implements vscode.TextDocumentContentProvider {
  static readonly scheme = "parl-listing";

  private readonly texts = new Map<string, string>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.texts.get(uri.path);
  }

  async show({ document }: vscode.TextEditor): Promise<void> {
    const listing = await compile(document);
    if (listing === undefined) return;
    const uri = vscode.Uri.from({ scheme: Listings.scheme, path: document.uri.path.replace(/(\.parl)?$/i, ".parir") });
    this.texts.set(uri.path, listing);
    this.changes.fire(uri);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }
}

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Listings, runInWindow, showTree } from "./commands";
import { commandFor, isInstalled } from "./programs";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const listings = new Listings();
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(Listings.scheme, listings),
    onActiveEditor("parl.run", runInWindow),
    onActiveEditor("parl.showTree", showTree),
    onActiveEditor("parl.showListing", (editor) => listings.show(editor)),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("parl.folder")) await startServer();
    }),
  );
  await startServer();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

function onActiveEditor(name: string, act: (editor: vscode.TextEditor) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, async () => {
    if (vscode.window.activeTextEditor) await act(vscode.window.activeTextEditor);
  });
}

async function startServer(): Promise<void> {
  await deactivate();
  if (!(await isInstalled("parlc"))) return;
  const server = { command: commandFor("parlc"), args: ["lsp"] };
  client = new LanguageClient("parl", "PArL", server, { documentSelector: ["parl", "parir"] });
  await client.start();
}

// Renaming and formatting.

import type { EditorView } from "@codemirror/view";
import { button } from "../page/dom";
import { attempt, tell } from "../page/notice";
import type { Language } from "./language";

export function wireRewriting(view: EditorView, language: Language): void {
  button("rename").onclick = attempt(() => rename(view, language));
  button("format").onclick = attempt(() => format(view, language));
}

async function rename(view: EditorView, language: Language): Promise<void> {
  const { head } = view.state.selection.main;
  const word = view.state.wordAt(head);
  if (!word || !(await language.ask(view, "references", head))?.length) {
    throw new Error("to rename a variable, a function or a label, first put the cursor on it");
  }
  const old = view.state.sliceDoc(word.from, word.to);
  const name = prompt(`Rename “${old}” to:`, old)?.trim();
  const changes = name ? await language.ask(view, "rename", head, name) : undefined;
  if (changes) view.dispatch({ changes, userEvent: "rename" });
  view.focus();
}

async function format(view: EditorView, language: Language): Promise<void> {
  const changes = await language.ask(view, "format", 0);
  if (changes?.length === 0) tell("Nothing has changed: the program is formatted already, or has a syntax error.");
  else if (changes) view.dispatch({ changes, userEvent: "format" });
  view.focus();
}

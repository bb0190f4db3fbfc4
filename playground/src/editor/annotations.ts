// What an analysis adds to the text in an editor: underlined problems with their fixes, and hints.

import { forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import type { Analysis, Fix, Problem } from "../go/protocol";
import { element, withCode } from "../page/dom";

const setHints = StateEffect.define<DecorationSet>();

const hintedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (hints, { changes, effects }) => effects.find((effect) => effect.is(setHints))?.value ?? hints.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export const annotations: Extension = [hintedLines, keymap.of([{ key: "Mod-.", run: fixOnCursorLine }])];

export function annotate(view: EditorView, { problems, hints }: Pick<Analysis, "problems" | "hints">): void {
  const { doc } = view.state;
  const diagnostics = problems.map((problem) => ({
    ...problem,
    renderMessage: () => explain(problem),
    actions: problem.fixes.map((fix) => ({ name: nameOf(fix, problem), apply: () => applyFix(view, doc, fix) })),
  }));
  const lines = hints.map(({ at, text }) =>
    Decoration.line({ attributes: { "data-hint": text } }).range(doc.lineAt(at).from),
  );
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setHints.of(Decoration.set(lines)) });
}

export function explain({ message, notes = [], help }: Problem): HTMLElement {
  const remarks = notes.map(({ message, range }) => `note: ${message}${range ? ` (line ${range.start.line})` : ""}`);
  if (help) remarks.push(`help: ${help}`);
  return element(
    "span",
    "",
    ...withCode(message),
    ...remarks.map((text) => element("span", "remark", ...withCode(text))),
  );
}

/** A problem's only fix is the one that its help describes. */
export function nameOf(fix: Fix, { fixes }: Problem): string {
  return fixes.length > 1 ? fix.title.replaceAll("`", "") : "Fix";
}

/** Applies a fix, unless the text for which it was made has been edited since. */
export function applyFix(view: EditorView, analysed: Text, { edits }: Fix): void {
  if (view.state.doc === analysed) view.dispatch({ changes: edits, userEvent: "fix" });
  view.focus();
}

function fixOnCursorLine(view: EditorView): boolean {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes: (() => void)[] = [];
  forEachDiagnostic(view.state, ({ actions: [first] = [] }, from, to) => {
    if (first && from <= line.to && to >= line.from) fixes.push(() => first.apply(view, from, to));
  });
  fixes[0]?.();
  return true;
}

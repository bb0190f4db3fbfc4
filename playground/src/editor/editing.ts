// What every editor on the page can do.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, type IndentContext, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap } from "@codemirror/view";
import { annotations } from "./annotations";
import { completion } from "./completion";
import { highlighting } from "./highlighting";
import type { Language } from "./language";
import { definitions, mentions } from "./names";
import { hovers, signatures } from "./tips";

/** For this many milliseconds after Esc, Tab leaves the editor. */
const tabLeavesFor = 2000;

export function editing(language: Language, onEdit: (text: string) => void): Extension {
  return [
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    bracketMatching(),
    indentUnit.of("    "),
    indentService.of(indentLikeLineAbove),
    indentOnInput(),
    EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ }]),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    annotations,
    [highlighting, completion, hovers, signatures, definitions, mentions].map((feature) => feature(language)),
    // CodeMirror does this itself only if Esc had nothing else to do, such as to end a selection.
    EditorView.domEventObservers({
      keydown({ key }, view) {
        if (key === "Escape") view.setTabFocusMode(tabLeavesFor);
      },
    }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onEdit(update.state.doc.toString());
    }),
  ];
}

function indentLikeLineAbove(context: IndentContext, position: number): number {
  const line = context.lineAt(position);
  if (line.from === 0) return 0;
  const above = context.lineAt(line.from === context.simulatedBreak ? line.from : line.from - 1, -1);
  const change = Number(/\{\s*$/.test(above.text)) - Number(/^\s*\}/.test(context.textAfterPos(position)));
  return Math.max(0, context.lineIndent(above.from, -1) + change * context.unit);
}

// Offers the words that could be typed at the cursor.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type CompletionContext,
  type CompletionResult,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { element, withCode } from "../page/dom";
import type { Language } from "./language";

export function completion(language: Language): Extension {
  const source = async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.view || !(context.explicit || context.matchBefore(/\w$|\s\.$/))) return null;
    const found = await language.ask(context.view, "completions", context.pos);
    if (!found) return null;
    const options = found.options.map(({ description, ...option }) => ({
      ...option,
      info: () => (description ? element("span", "", ...withCode(description)) : null),
    }));
    return { from: found.from, options, validFor: /^\.?\w+$/ };
  };
  return [
    Prec.highest(
      keymap.of([
        { key: "Enter", run: leaveFinishedWord },
        { key: "Tab", run: acceptCompletion },
      ]),
    ),
    autocompletion({ override: [source], icons: false }),
  ];
}

/** After a whole word, such as an instruction, Enter is meant for a new line. */
function leaveFinishedWord(view: EditorView): boolean {
  const word = selectedCompletion(view.state)?.label;
  const { head } = view.state.selection.main;
  if (word && view.state.sliceDoc(Math.max(0, head - word.length), head) === word) closeCompletion(view);
  return false;
}

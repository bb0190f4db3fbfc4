// A name's declaration and its other mentions. In a listing, those are a jump's target and the jumps to it.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, ViewPlugin } from "@codemirror/view";
import type { Language } from "./language";

/** Mentions are looked up once the cursor has rested for this many milliseconds. */
const cursorRest = 250;

export function definitions(language: Language): Extension {
  const goFrom = (view: EditorView, at: number) => {
    void language.ask(view, "definition", at).then((found) => {
      if (!found) return;
      view.dispatch({ selection: { anchor: found.from, head: found.to }, scrollIntoView: true });
      view.focus();
    });
    return true;
  };
  return [
    keymap.of([{ key: "F12", run: (view) => goFrom(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goFrom(view, view.posAtCoords(event, false)),
    }),
  ];
}

const setMentions = StateEffect.define<DecorationSet>();
const mention = Decoration.mark({ class: "mention" });

const markedMentions = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setMentions))?.value ?? (docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export function mentions(language: Language): Extension {
  const follower = ViewPlugin.define((view) => {
    let timer: number | undefined;
    const mark = async () => {
      const found = (await language.ask(view, "references", view.state.selection.main.head)) ?? [];
      const marks = found.length > 1 ? found.map(({ from, to }) => mention.range(from, to)) : [];
      view.dispatch({ effects: setMentions.of(Decoration.set(marks, true)) });
    };
    return {
      update({ selectionSet, docChanged }) {
        if (selectionSet || docChanged) clearTimeout(timer);
        if (selectionSet && !docChanged) timer = setTimeout(() => void mark(), cursorRest);
      },
      destroy: () => clearTimeout(timer),
    };
  });
  return [markedMentions, follower];
}

import { type Extension, StateEffect } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { coalesced } from "../go/bridge";
import type { Highlight } from "../go/protocol";
import { complain } from "../page/notice";
import type { Language } from "./language";

/** Has a view ask again for its highlights, although its text is the same. */
export const rehighlight = StateEffect.define();
const setHighlights = StateEffect.define<Highlight[]>();

/** Colours the text in view as the real lexer sees it. Until an answer comes, the old colours move with the text. */
export function highlighting(language: Language): Extension {
  const margin = 4000; // coloured ahead of scrolling
  return ViewPlugin.define(
    (view) => {
      const ask = coalesced(
        async () => {
          const { doc } = view.state;
          const highlights = await language.highlights(doc, view.viewport.from - margin, view.viewport.to + margin);
          if (view.state.doc === doc) view.dispatch({ effects: setHighlights.of(highlights) });
        },
        (error) => complain(error, "compiler"),
      );
      queueMicrotask(ask);
      return {
        decorations: Decoration.none,
        update(update: ViewUpdate) {
          const effects = update.transactions.flatMap((transaction) => transaction.effects);
          this.decorations = this.decorations.map(update.changes);
          for (const effect of effects) if (effect.is(setHighlights)) this.decorations = decorate(view, effect.value);
          if (update.docChanged || update.viewportMoved || effects.some((effect) => effect.is(rehighlight)))
            queueMicrotask(ask);
        },
      };
    },
    { decorations: (plugin) => plugin.decorations },
  );
}

function decorate(view: EditorView, highlights: Highlight[]): DecorationSet {
  return Decoration.set(
    highlights.map(({ from, to, style }) => {
      const attributes = style === "colour" ? { style: `--swatch: ${view.state.sliceDoc(from, to)}` } : {};
      return Decoration.mark({ class: style, attributes }).range(from, to);
    }),
  );
}

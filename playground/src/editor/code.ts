// What the editor and the read-only views share: their look, highlighting, and marked lines.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { coalesced } from "../go/bridge";
import { complain } from "../page/notice";
import type { Highlight } from "../go/protocol";

const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)", backgroundColor: "var(--panel)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--code)" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 0.75rem" },
  ".cm-gutters": { border: "none", color: "var(--faint)", backgroundColor: "var(--panel)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.25rem 0 0.75rem", minWidth: "2.5rem" },
  ".cm-activeLineGutter": { color: "var(--ink)", backgroundColor: "transparent" },
  ".cm-content ::selection": { backgroundColor: "var(--selection)" },
  ".cm-placeholder": { color: "var(--faint)" },
  "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--selection)" },
  ".cm-tooltip": {
    border: "1px solid var(--rule)",
    borderRadius: "6px",
    backgroundColor: "var(--panel)",
    boxShadow: "var(--shadow)",
  },
  ".cm-diagnostic": { maxWidth: "34rem", padding: "0.4rem 0.7rem" },
  ".cm-lintRange": {
    backgroundImage: "none !important",
    textDecoration: "underline wavy 1.5px",
    textUnderlineOffset: "0.2em",
    textDecorationSkipInk: "none",
  },
  ".cm-lintRange-error": { textDecorationColor: "var(--bad)", backgroundColor: "var(--bad-tint)" },
  ".cm-lintRange-warning": { textDecorationColor: "var(--warn)" },
  ".cm-lintPoint:after": { borderWidth: "0 5px 7px", left: "-4px", borderBottomColor: "var(--bad)" },
  ".linked": { backgroundColor: "var(--linked)" },
  ".next": { backgroundColor: "var(--next)", boxShadow: "inset 3px 0 var(--warn)" },
  ".failed": { backgroundColor: "var(--bad-tint)", boxShadow: "inset 3px 0 var(--bad)" },
  ".keyword": { color: "var(--keyword)" },
  ".builtin": { color: "var(--builtin)" },
  ".type": { color: "var(--type)" },
  ".function": { color: "var(--function)" },
  ".literal, .colour": { color: "var(--literal)" },
  ".colour": { boxShadow: "0 0.22em var(--swatch)" },
  ".comment": { color: "var(--faint)", fontStyle: "italic" },
  ".cm-line[data-source]": { position: "relative", boxShadow: "inset 0 1px var(--rule)" },
  ".cm-line[data-source]::after": {
    content: "attr(data-source)",
    position: "absolute",
    inset: "0 0.5rem 0 max(17ch, var(--length))",
    overflow: "hidden",
    textOverflow: "ellipsis",
    color: "var(--faint)",
    pointerEvents: "none",
  },
});

/** Mounts a view in a shadow root, where its styles need no <style> element, which the page's policy forbids. */
export function mount(host: HTMLElement): EditorView {
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({ root, parent: root });
}

export function basics(label: string): Extension {
  return [theme, markedLines, EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" })];
}

/** Ways to mark a line: as linked to what is pointed at, as the next to run, or as the one that failed. */
export type Mark = "linked" | "next" | "failed";
type Marks = Partial<Record<Mark, number[]>>;

const setMarks = StateEffect.define<Marks>();

const markedLines = StateField.define<Marks>({
  create: () => ({}),
  update: (marks, { docChanged, effects }) =>
    effects.reduce((all, effect) => (effect.is(setMarks) ? { ...all, ...effect.value } : all), docChanged ? {} : marks),
  provide: (field) =>
    EditorView.decorations.of((view) => {
      const { doc } = view.state;
      const [first, last] = linesInView(view);
      const ranges = Object.entries(view.state.field(field)).flatMap(([mark, lines]) =>
        lines
          .filter((line) => first <= line && line <= last)
          .map((line) => Decoration.line({ class: mark }).range(doc.line(line).from)),
      );
      return Decoration.set(ranges, true);
    }),
});

export function linesInView({ state: { doc }, viewport }: EditorView): [first: number, last: number] {
  return [doc.lineAt(viewport.from).number, doc.lineAt(viewport.to).number];
}

export function markLines(view: EditorView, marks: Marks): void {
  view.dispatch({ effects: setMarks.of(marks) });
}

/** Scrolls a view, and never the page, so that a line can be seen. */
export function reveal(view: EditorView, line: number | undefined): void {
  if (line === undefined || line < 1 || line > view.state.doc.lines) return;
  view.requestMeasure({
    read: () => view.lineBlockAt(view.state.doc.line(Math.min(line, view.state.doc.lines)).from),
    write: ({ top, height }) => {
      const scroller = view.scrollDOM;
      const inSight = top >= scroller.scrollTop && top + 2 * height <= scroller.scrollTop + scroller.clientHeight;
      if (!inSight) scroller.scrollTop = top - scroller.clientHeight / 4;
    },
  });
}

/** Reports the line that the mouse is over or that the cursor moves to, and 0 when there is none. */
export function pointing(onLine: (line: number) => void): Extension {
  let last = 0;
  const report = (line: number) => {
    if (line !== last) onLine((last = line));
  };
  const cursorLine = ({ hasFocus, state }: EditorView) =>
    hasFocus ? state.doc.lineAt(state.selection.main.head).number : 0;
  return [
    EditorView.domEventObservers({
      mousemove: (event, view) =>
        report(view.state.doc.lineAt(view.lineBlockAtHeight(event.clientY - view.documentTop).from).number),
      mouseleave: (_, view) => report(cursorLine(view)),
    }),
    EditorView.updateListener.of((update) => {
      if (update.selectionSet || update.focusChanged) report(cursorLine(update.view));
    }),
  ];
}

export type Highlighter = (text: string, from: number, to: number) => Promise<Highlight[]>;

/** Has a view ask again for its highlights, although its text is the same. */
export const rehighlight = StateEffect.define();
const setHighlights = StateEffect.define<Highlight[]>();

/** Colours the text in view as the real lexer sees it. Until an answer comes, the old colours move with the text. */
export function highlighting(highlighter: Highlighter): Extension {
  const margin = 4000; // coloured ahead of scrolling
  return ViewPlugin.define(
    (view) => {
      const ask = coalesced(async () => {
        const { doc } = view.state;
        const highlights = await highlighter(doc.toString(), view.viewport.from - margin, view.viewport.to + margin);
        if (view.state.doc === doc) view.dispatch({ effects: setHighlights.of(highlights) });
      }, complain);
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

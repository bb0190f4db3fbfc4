// Marking lines, bringing them into sight, and following the pointer over them.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** Ways to mark a line: as linked to what is pointed at, as the next to run, or as the one that failed. */
export type Mark = "linked" | "next" | "failed";
type Marks = Partial<Record<Mark, number[]>>;

const setMarks = StateEffect.define<Marks>();

export const markedLines = StateField.define<Marks>({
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

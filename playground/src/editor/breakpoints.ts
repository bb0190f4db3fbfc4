// Breakpoints in the gutter. They move with their lines as the text is edited.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type BlockInfo, EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

class Dot extends GutterMarker {
  override elementClass = "breakpoint";
}

const setLines = StateEffect.define<number[]>();

const dots = StateField.define<RangeSet<Dot>>({
  create: () => RangeSet.empty as RangeSet<Dot>,
  update(set, { changes, effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(setLines))?.value;
    if (lines)
      return RangeSet.of(
        lines.map((line) => new Dot().range(newDoc.line(line).from)),
        true,
      );
    return set.map(changes);
  },
});

export function breakpointLines(state: EditorState): number[] {
  const lines = new Set<number>();
  state.field(dots).between(0, state.doc.length, (from) => void lines.add(state.doc.lineAt(from).number));
  return [...lines];
}

function toggle(view: EditorView, position: number): boolean {
  const line = view.state.doc.lineAt(position).number;
  const lines = breakpointLines(view.state);
  view.dispatch({ effects: setLines.of(lines.includes(line) ? lines.filter((n) => n !== line) : [...lines, line]) });
  return true;
}

/** Gives an editor line numbers, on or beside which a click sets or clears a breakpoint. */
export function breakpoints(onChange: () => void): Extension {
  const domEventHandlers = { click: (view: EditorView, line: BlockInfo) => toggle(view, line.from) };
  const markers = ({ state }: EditorView) =>
    RangeSet.of(breakpointLines(state).map((line) => new Dot().range(state.doc.line(line).from)));
  return [
    dots,
    gutter({ class: "breakpoints", markers, renderEmptyElements: true, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{ key: "Mod-b", run: (view) => toggle(view, view.state.selection.main.head) }]),
    EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some(({ effects }) => effects.some((effect) => effect.is(setLines)))) onChange();
    }),
  ];
}

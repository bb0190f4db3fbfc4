// The verdict on the program, and the list of its problems.

import type { EditorView } from "@codemirror/view";
import type { Analysis, Problem } from "../go/protocol";
import { element, part, setText } from "../page/dom";
import { annotate, applyFix, explain, nameOf } from "./annotations";

export function showProblems(view: EditorView, { problems, hints, verdict, isListing }: Analysis): void {
  annotate(view, { problems, hints });
  const hasErrors = problems.some(({ severity }) => severity === "error");
  setText(part("verdict"), isListing ? `parlvm check: ${verdict.toLowerCase()}` : verdict);
  part("verdict").dataset.state = hasErrors ? "bad" : problems.length > 0 ? "unsure" : "good";

  const heightBefore = view.scrollDOM.clientHeight;
  part("problems").replaceChildren(...problems.map((problem) => entryOf(view, problem, isListing)));
  // The list takes its room from the editor, and must not cover the line that is being typed.
  if (view.hasFocus && view.scrollDOM.clientHeight < heightBefore) view.dispatch({ scrollIntoView: true });
}

/** Takes back the last verdict, when no new one can be had. */
export function showNoVerdict(view: EditorView): void {
  annotate(view, { problems: [], hints: [] });
  setText(part("verdict"), "Not checked");
  part("verdict").dataset.state = "unsure";
  part("problems").replaceChildren();
}

function entryOf(view: EditorView, problem: Problem, isListing: boolean): HTMLElement {
  const { line, column } = problem.range.start;
  const where = element("span", "where", isListing ? `line ${line}` : `${line}:${column}`);
  const entry = element("button", `problem ${problem.severity}`, where, explain(problem));
  entry.onclick = () => {
    view.dispatch({ selection: { anchor: Math.min(problem.from, view.state.doc.length) }, scrollIntoView: true });
    view.focus();
  };
  const { doc } = view.state;
  const fixes = problem.fixes.map((fix) =>
    Object.assign(element("button", "fix", nameOf(fix, problem)), { onclick: () => applyFix(view, doc, fix) }),
  );
  return element("li", "", entry, ...fixes);
}

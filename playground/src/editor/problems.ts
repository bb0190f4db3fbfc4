// A text's problems: underlined in its editor, and listed beneath the program's.

import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Analysis, Problem } from "../go/protocol";
import { element, part, setText, withCode } from "../page/dom";

export function underline(view: EditorView, problems: Problem[]): void {
  const diagnostics = problems.map((problem) => ({ ...problem, renderMessage: () => explain(problem) }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function showProblems(view: EditorView, { problems, verdict, isListing }: Analysis): void {
  underline(view, problems);
  const hasErrors = problems.some(({ severity }) => severity === "error");
  setText(part("verdict"), isListing ? `parlvm check: ${verdict}` : verdict);
  part("verdict").dataset.state = hasErrors ? "bad" : problems.length > 0 ? "unsure" : "good";

  const heightBefore = view.scrollDOM.clientHeight;
  part("problems").replaceChildren(...problems.map((problem) => entryOf(view, problem, isListing)));
  // The list takes its room from the editor, and must not cover the line that is being typed.
  if (view.hasFocus && view.scrollDOM.clientHeight < heightBefore) view.dispatch({ scrollIntoView: true });
}

/** Takes back the last verdict, when no new one can be had. */
export function showNoVerdict(view: EditorView): void {
  underline(view, []);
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
  return element("li", "", entry);
}

function explain({ message, notes = [], help }: Problem): HTMLElement {
  const remarks = notes.map(({ message, range }) => `note: ${message}${range ? ` (line ${range.start.line})` : ""}`);
  if (help) remarks.push(`help: ${help}`);
  return element(
    "span",
    "",
    ...withCode(message),
    ...remarks.map((text) => element("span", "remark", ...withCode(text))),
  );
}

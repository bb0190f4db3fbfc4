import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, type IndentContext, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { basics, type Highlighter, highlighting, pointing } from "./code";
import { element, part, setText, withCode } from "../page/dom";
import { Sheet } from "./sheet";
import type { Analysis, Problem } from "../go/protocol";

export interface EditorEvents {
  highlight: Highlighter;
  edited: (text: string) => void;
  pointedAt: (line: number) => void;
}

/** The program's text, and the list of its problems. */
export class Editor extends Sheet {
  constructor(events: EditorEvents) {
    super(part("editor"), [
      basics("Program"),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      bracketMatching(),
      placeholder("Write PArL here, or paste a listing from any compiler."),
      indentUnit.of("    "),
      indentService.of(indentLikeLineAbove),
      indentOnInput(),
      EditorState.languageData.of(() => [{ commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ }]),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      highlighting(events.highlight),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) events.edited(update.state.doc.toString());
      }),
      pointing(events.pointedAt),
    ]);
  }

  showProblems({ problems, verdict, isListing }: Omit<Analysis, "view">): void {
    const diagnostics = problems.map((problem) => ({
      ...problem,
      message: [problem.message, ...remarks(problem)].join("\n"),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
    setText(part("verdict"), isListing ? `parlvm check: ${verdict.toLowerCase()}` : verdict);
    part("verdict").dataset.state = problems.some(({ severity }) => severity === "error")
      ? "bad"
      : problems.length > 0
        ? "unsure"
        : "good";
    part("problems").replaceChildren(...problems.map((problem) => this.describe(problem, isListing)));
  }

  /** Takes back the last verdict, when no new one can be had. */
  showNoVerdict(): void {
    this.showProblems({ problems: [], verdict: "Not checked", isListing: false });
    part("verdict").dataset.state = "unsure";
  }

  private describe(problem: Problem, isListing: boolean): HTMLElement {
    const { line, column } = problem.range.start;
    const entry = element(
      "button",
      `problem ${problem.severity}`,
      element("span", "where", isListing ? `line ${line}` : `${line}:${column}`),
      element(
        "span",
        "",
        ...withCode(problem.message),
        ...remarks(problem).map((remark) => element("span", "remark", ...withCode(remark))),
      ),
    );
    entry.onclick = () => {
      this.view.dispatch({
        selection: { anchor: Math.min(problem.from, this.view.state.doc.length) },
        scrollIntoView: true,
      });
      this.view.focus();
    };
    return element("li", "", entry);
  }
}

function remarks({ notes = [], help }: Problem): string[] {
  const lines = notes.map(({ message, range }) => `note: ${message}${range ? ` (line ${range.start.line})` : ""}`);
  return help ? [...lines, `help: ${help}`] : lines;
}

function indentLikeLineAbove(context: IndentContext, position: number): number {
  const line = context.lineAt(position);
  if (line.from === 0) return 0;
  const above = context.lineAt(line.from === context.simulatedBreak ? line.from : line.from - 1, -1);
  const change = Number(/\{\s*$/.test(above.text)) - Number(/^\s*\}/.test(context.textAfterPos(position)));
  return Math.max(0, context.lineIndent(above.from, -1) + change * context.unit);
}

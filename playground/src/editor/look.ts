// How the editors and the read-only views look.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { markedLines } from "./lines";

const theme = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)", backgroundColor: "var(--panel)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--code)" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 0.75rem" },
  ".cm-gutters": { border: "none", color: "var(--faint)", backgroundColor: "var(--panel)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.25rem 0 0.75rem", minWidth: "2.5rem" },
  ".cm-gutterElement": { position: "relative" },
  ".breakpoints, .breakpoints + .cm-lineNumbers": { cursor: "pointer" },
  ".breakpoints": { width: "1.1rem" },
  ".breakpoints + .cm-lineNumbers .cm-gutterElement": { paddingLeft: 0, minWidth: "1.4rem" },
  ".breakpoints .cm-gutterElement::after": {
    content: "'●'",
    position: "absolute",
    right: "0.2rem",
    opacity: 0,
    color: "var(--bad)",
  },
  ".breakpoints .cm-gutterElement:hover::after": { opacity: 0.35 },
  ".breakpoints .cm-gutterElement.breakpoint::after": { opacity: 1 },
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
  ".cm-tooltip code": { padding: "0 0.2em", borderRadius: "3px", font: "var(--code)", backgroundColor: "var(--page)" },
  ".tip": { maxWidth: "34rem", padding: "0.3rem 0.7rem", whiteSpace: "pre-wrap" },
  ".tip pre": { margin: 0, font: "var(--code)", whiteSpace: "pre-wrap" },
  ".signature": { color: "var(--faint)", pointerEvents: "none" },
  ".signature b": { color: "var(--ink)" },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--rule) !important" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "var(--code)", borderRadius: "6px", maxHeight: "12em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.15rem 0.6rem" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    color: "var(--ink)",
    background: "var(--selection)",
  },
  ".cm-completionMatchedText": { fontWeight: 700, textDecoration: "none" },
  ".cm-completionDetail": { marginLeft: "1em", color: "var(--faint)", fontStyle: "normal" },
  ".cm-diagnosticAction": {
    margin: "0.3rem 0.4rem 0 0",
    padding: "0.1rem 0.6rem",
    color: "var(--on-accent)",
    backgroundColor: "var(--accent)",
  },
  ".mention": { borderRadius: "2px", boxShadow: "0 0 0 1px var(--edge)" },
  ".cm-line[data-hint]::after": { content: "attr(data-hint)", marginLeft: "2ch", color: "var(--faint)" },
  ".remark": { display: "block", color: "var(--faint)" },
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

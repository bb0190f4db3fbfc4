import { EditorState, type Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { reveal } from "./lines";
import { mount } from "./look";

/** An editor that shows one program after another, and remembers the cursor and the undo history of each. */
export class Sheet {
  readonly view: EditorView;
  private readonly putAway = new Map<string, EditorState>();

  constructor(
    host: HTMLElement,
    private readonly extensions: Extension,
  ) {
    this.view = mount(host);
  }

  close(id: string): void {
    this.putAway.set(id, this.view.state);
  }

  open(text: string, id: string | undefined): void {
    const before = this.putAway.get(id ?? "");
    const isUnchanged = before?.doc.toString() === text; // another tab may have edited it
    this.view.setState(isUnchanged ? before : EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    if (isUnchanged) reveal(this.view, before.doc.lineAt(before.selection.main.head).number);
  }
}

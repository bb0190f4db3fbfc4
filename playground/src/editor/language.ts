import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { type Bridge, Crash } from "../go/bridge";
import type { Highlight, Methods, Questions, Work } from "../go/protocol";
import { complain } from "../page/notice";

/** What an editor can ask the compiler about its text, which is read with the settings of a work. */
export class Language {
  constructor(
    private readonly compiler: Bridge,
    private readonly settings: () => Work,
  ) {}

  async highlights(doc: Text, from: number, to: number): Promise<Highlight[]> {
    return (await this.compiler.call("highlight", { work: this.workOf(doc), from, to })).result;
  }

  /** Asks about a place in the text. There is no answer if that fails, or if the text changes meanwhile. */
  async ask<Q extends keyof Questions>(
    view: EditorView,
    question: Q,
    at: number,
    name = "",
  ): Promise<Methods[Q][1] | undefined> {
    const { doc } = view.state;
    try {
      const { result } = await this.compiler.call(question, { work: this.workOf(doc), at, name });
      return view.state.doc === doc ? result : undefined;
    } catch (error) {
      complain(error, error instanceof Crash ? "compiler" : "action");
      return undefined;
    }
  }

  private workOf(doc: Text): Work {
    return { ...this.settings(), text: doc.toString(), listing: "" };
  }
}

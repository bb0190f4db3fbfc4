import type { Text } from "@codemirror/state";
import type { Bridge } from "../go/bridge";
import type { Highlight, Work } from "../go/protocol";

/** What an editor can ask the compiler about its text, which is read with the settings of a work. */
export class Language {
  constructor(
    private readonly compiler: Bridge,
    private readonly settings: () => Work,
  ) {}

  async highlights(doc: Text, from: number, to: number): Promise<Highlight[]> {
    return (await this.compiler.call("highlight", { work: this.workOf(doc), from, to })).result;
  }

  private workOf(doc: Text): Work {
    return { ...this.settings(), text: doc.toString(), listing: "" };
  }
}

// Tooltips: what the word under the pointer means, and the arguments of the call that is being typed.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, showTooltip, type Tooltip, ViewPlugin } from "@codemirror/view";
import { coalesced } from "../go/bridge";
import { element, withCode } from "../page/dom";
import { complain } from "../page/notice";
import type { Language } from "./language";

export function hovers(language: Language): Extension {
  return hoverTooltip(
    async (view, at) => {
      const hover = await language.ask(view, "hover", at);
      if (!hover) return null;
      const dom = element(
        "div",
        "tip",
        element("pre", "", hover.code),
        element("span", "remark", ...withCode(hover.text)),
      );
      return { pos: hover.from, end: hover.to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
}

const setSignature = StateEffect.define<Tooltip | null>();

const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update(tip, { changes, effects }) {
    const effect = effects.find((effect) => effect.is(setSignature));
    return effect ? effect.value : tip && { ...tip, pos: changes.mapPos(tip.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

/** The tooltip opens as the visitor types, and then follows the cursor until that leaves the call. */
export function signatures(language: Language): Extension {
  const hide = (view: EditorView) => view.dispatch({ effects: setSignature.of(null) });
  const follower = ViewPlugin.define((view) => {
    const ask = coalesced(async () => {
      const { head } = view.state.selection.main;
      const parts = await language.ask(view, "signature", head);
      if (parts === undefined) return;
      const tip = parts && view.hasFocus ? signatureTip(head, parts) : null;
      view.dispatch({ effects: setSignature.of(tip) });
    }, complain);
    return {
      update({ transactions, state, selectionSet, docChanged }) {
        const isTyping = transactions.some((transaction) => transaction.isUserEvent("input.type"));
        if (isTyping || (state.field(signature) && (selectionSet || docChanged))) queueMicrotask(ask);
      },
    };
  });
  const closers = EditorView.domEventObservers({
    blur: (_, view) => queueMicrotask(() => hide(view)),
    keydown({ key }, view) {
      if (key === "Escape") hide(view);
    },
  });
  return [signature, follower, closers];
}

function signatureTip(pos: number, [before, argument, after]: [string, string, string]): Tooltip {
  const dom = element("div", "tip signature", element("pre", "", before, element("b", "", argument), after));
  return { pos, above: true, create: () => ({ dom }) };
}

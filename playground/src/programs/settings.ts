// The controls for a program's dialect, optimiser, size and seed.

import type { Analysis, Catalogue, Work } from "../go/protocol";
import { input, option, optionGroup, select } from "../page/dom";
import { complain } from "../page/notice";
import type { Desk } from "./desk";

const sides = ["width", "height"] as const;

export function wireSettings(desk: Desk, { dialects, formats, maxSize }: Catalogue): void {
  const dialectOptions = dialects.map(({ name, summary }) => option(name, `dialect:${name}`, summary));
  const formatOptions = formats.map(({ name }) => option(`${name} listing`, `format:${name}`));
  select("language").replaceChildren(
    option("automatic", "dialect:"),
    optionGroup("Dialect of PArL", dialectOptions),
    optionGroup("Format of a listing", formatOptions),
  );
  select("language").onchange = () => {
    const [kind, name = ""] = select("language").value.split(":");
    desk.change(kind === "format" ? { dialect: "", format: name } : { dialect: name, format: "" });
  };
  input("optimise").onchange = () => desk.change({ optimise: input("optimise").checked });
  input("seed").onchange = () => desk.change({ seed: input("seed").value.trim() });
  for (const side of sides) {
    input(side).max = String(maxSize);
    input(side).onchange = () => {
      if (input(side).validity.valid) desk.change({ [side]: input(side).valueAsNumber });
      else complain(`the display's ${side} is a whole number from 1 to ${maxSize}`);
      input(side).value = String(desk.work[side]);
    };
  }
}

export function showSettings(work: Work): void {
  select("language").value = work.format ? `format:${work.format}` : `dialect:${work.dialect}`;
  input("optimise").checked = work.optimise;
  input("seed").value = work.seed;
  for (const side of sides) input(side).value = String(work[side]);
}

/** Shows the size that a comment in the program asks for, which the fields then cannot change. */
export function showDeclaredSize(work: Work, declared: Analysis["size"]): void {
  sides.forEach((side, index) => {
    const size = declared[index];
    if (size || input(side).disabled) input(side).value = String(size || work[side]);
    input(side).disabled = Boolean(size);
    input(side).title = size ? "The program's // size: comment sets this" : "";
  });
}

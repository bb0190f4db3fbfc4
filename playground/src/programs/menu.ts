// The menu of programs, and the controls that name, make, open and delete one.

import type { Catalogue } from "../go/protocol";
import { button, input, option, optionGroup, part, select, setText } from "../page/dom";
import { attempt } from "../page/notice";
import { type Desk, forgetLink } from "./desk";
import { openFile, withoutExtension } from "./files";
import type { Standing } from "./shelf";

const examplePrefix = "example:";

const standings: Record<Standing, string> = {
  saved: "Saved in this browser",
  unsaved: "Not saved",
  changed: "Changed in another tab",
  deleted: "Deleted in another tab: edit to keep it",
};

export function wireMenu(desk: Desk, catalogue: Catalogue): void {
  select("programs").onchange = () => {
    const { value } = select("programs");
    const own = desk.shelf.find(value);
    forgetLink();
    if (own) desk.openOwn(own);
    else if (value.startsWith(examplePrefix)) desk.open(desk.example(value.slice(examplePrefix.length)));
  };
  button("new").onclick = () => {
    forgetLink();
    desk.open(desk.blank);
  };
  button("open").onclick = () => input("file").click();
  input("file").onchange = attempt(async () => {
    const file = input("file").files?.[0];
    input("file").value = "";
    if (file) await openFile(file, desk, catalogue);
  });
  button("delete").onclick = () => {
    if (confirm(`Delete “${desk.work.name}” from this browser?`)) desk.remove();
  };
  input("name").onchange = () => {
    desk.change({ name: withoutExtension(input("name").value.trim()) || desk.blank.name });
    input("name").value = desk.work.name;
  };
}

export function showMenu({ work, version, standing, shelf }: Desk, { examples }: Catalogue): void {
  const own = shelf
    .programs()
    .map(({ key, work }) => option(shelf.isUnsaved(key) ? `${work.name} (not saved)` : work.name, key));
  const offered = examples.map(({ name, summary }) => option(name, examplePrefix + name, summary));
  const isExample = !version && examples.some(({ name, text }) => name === work.name && text === work.text);
  const isOwn = standing === "saved" || standing === "unsaved";
  const value = isExample ? examplePrefix + work.name : isOwn ? (version?.key ?? "") : "";
  select("programs").replaceChildren(
    ...(value ? [] : [option(version ? `${work.name} (in this tab)` : work.name, "")]),
    ...(own.length > 0 ? [optionGroup("Your programs", own)] : []),
    optionGroup("Examples", offered),
  );
  select("programs").value = value;

  if (document.activeElement !== input("name")) input("name").value = work.name;
  button("delete").hidden = !version;
  setText(part("saved"), standing ? standings[standing] : "Edit to keep a copy");
  part("saved").classList.toggle("bad", version !== undefined && standing !== "saved");
}

// Share links: making one, and opening one.

import type { Bridge } from "../go/bridge";
import type { Work } from "../go/protocol";
import { button, byId, input, part } from "../page/dom";
import { attempt } from "../page/notice";
import { type Desk, forgetLink } from "./desk";

export function wireSharing(desk: Desk, compiler: Bridge, workToShare: () => Work): void {
  button("share").onclick = attempt(async () => {
    const link = new URL(location.href);
    link.hash = (await compiler.call("pack", workToShare())).result;
    input("link").value = link.href;
    part("copied").textContent = "";
    byId("share-dialog", HTMLDialogElement).showModal();
  });
  button("copy").onclick = attempt(copyLink);
  onhashchange = attempt(() => openLink(desk, compiler));
}

/** Opens the link in the page's address, if there is one. */
export async function openLink(desk: Desk, compiler: Bridge): Promise<boolean> {
  const fragment = location.hash.slice(1);
  if (!fragment) return false;
  try {
    desk.open((await compiler.call("unpack", fragment)).result);
    return true;
  } catch (error) {
    forgetLink();
    throw error;
  }
}

async function copyLink(): Promise<void> {
  input("link").select();
  try {
    await navigator.clipboard.writeText(input("link").value);
    part("copied").textContent = "Copied.";
  } catch {
    part("copied").textContent = "The link is selected: press Ctrl+C to copy it.";
  }
}

// Programs as files: opening one, and downloading what is made of one.

import type { Catalogue, Work } from "../go/protocol";
import { count, element } from "../page/dom";
import { complain } from "../page/notice";
import { type Desk, forgetLink } from "./desk";

/** What a browser puts in the place of bytes that it cannot decode. */
const replacement = "\ufffd";

export async function openFile(file: File, desk: Desk, { maxText, formats }: Catalogue): Promise<void> {
  if (file.size > maxText) throw new Error(`that file is larger than the limit of ${maxText >> 20} MiB`);
  const text = await readText(file);
  const format = /\.parir$/i.test(file.name) ? (formats[0]?.name ?? "") : "";
  forgetLink();
  desk.adopt({ ...desk.blank, name: file.name.replace(/(.)\.\w+$/, "$1"), text, format });

  const pieces = text.split(replacement);
  if (pieces.length > 1) {
    const [lost, line] = [count(pieces.length - 1, "character"), pieces[0]?.split("\n").length ?? 1];
    const damage = `${replacement} stands for ${lost} that could not be read, from line ${line} on`;
    complain(`the file ${file.name} is not in UTF-8, so ${damage}. Save it as UTF-8, and open it again`, "file");
  }
}

/** Unlike file.text(), a FileReader heeds a byte order mark. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`the file ${file.name} could not be read`));
    reader.readAsText(file);
  });
}

export function withoutExtension(name: string): string {
  return name.replace(/\.(parl|parir)$/i, "");
}

const mediaTypes: Record<string, string> = { png: "image/png", gif: "image/gif", svg: "image/svg+xml" };

/** Downloads a file that is named after a work. */
export function download({ name }: Work, extension: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: mediaTypes[extension] ?? "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: `${withoutExtension(name)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

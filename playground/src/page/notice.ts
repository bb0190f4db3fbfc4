// The one message that floats over the page. News fades; a failure stays until it is dismissed.

import { button, part } from "./dom";

const newsLasts = 6000;
const notice = part("notice");
let timer: number | undefined;

function show(text: string, kind: "news" | "failure"): void {
  clearTimeout(timer);
  part("notice-text").textContent = text;
  notice.dataset.kind = kind;
}

export function dismiss(): void {
  part("notice-text").textContent = "";
  delete notice.dataset.kind;
}

export function tell(news: string): void {
  show(news, "news");
  timer = setTimeout(dismiss, newsLasts);
}

/** Shows an error, whose message is written as Go's are: in lower case, with no full stop. */
export function complain(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  show(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`, "failure");
}

/** Makes an event handler of a task that may fail. */
export function attempt(task: () => Promise<unknown>): () => void {
  return () => void task().catch(complain);
}

button("dismiss").onclick = dismiss;

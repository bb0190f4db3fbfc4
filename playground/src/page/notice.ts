// The one message that floats over the page. News fades. A failure stays until its cause is gone or it is dismissed.

import { button, part, withCode } from "./dom";

/** What has failed. An action is any one thing that the visitor asked for, and the next one makes it history. */
export type Cause = "action" | "storage" | "file" | "compiler" | "machine";

const newsLasts = 6000;
const notice = part("notice");
let timer: number | undefined;
let shownCause: Cause | undefined;

function show(text: string, cause?: Cause): void {
  clearTimeout(timer);
  part("notice-text").replaceChildren(...withCode(text));
  notice.dataset.kind = cause ? "failure" : "news";
  shownCause = cause;
}

function dismiss(): void {
  part("notice-text").replaceChildren();
  delete notice.dataset.kind;
  shownCause = undefined;
}

export function tell(news: string): void {
  show(news);
  timer = setTimeout(dismiss, newsLasts);
}

/** Shows an error, whose message is written as Go's are: in lower case, with no full stop. */
export function complain(error: unknown, cause: Cause = "action"): void {
  const message = error instanceof Error ? error.message : String(error);
  show(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`, cause);
}

/** Takes back the failure on show, if it had this cause. */
export function withdraw(cause: Cause): void {
  if (cause === shownCause) dismiss();
}

/** Makes an event handler of a task that may fail. */
export function attempt(task: () => Promise<unknown>): () => void {
  return () => {
    withdraw("action");
    task().catch(complain);
  };
}

button("dismiss").onclick = dismiss;

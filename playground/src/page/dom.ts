// Text reaches the page only through these helpers and textContent, so it is never read as markup.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const part = (id: string) => byId(id, HTMLElement);
export const button = (id: string) => byId(id, HTMLButtonElement);
export const input = (id: string) => byId(id, HTMLInputElement);
export const select = (id: string) => byId(id, HTMLSelectElement);

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function option(label: string, value: string, title = ""): HTMLOptionElement {
  return Object.assign(new Option(label, value), { title });
}

export function optionGroup(label: string, options: HTMLOptionElement[]): HTMLOptGroupElement {
  return Object.assign(element("optgroup", "", ...options), { label });
}

export function setPressed(target: HTMLButtonElement, isPressed: boolean): void {
  target.setAttribute("aria-pressed", String(isPressed));
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

/** Sets what a message quotes in backticks as code. */
export function withCode(message: string): (HTMLElement | string)[] {
  return message.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? element("code", "", piece) : piece));
}

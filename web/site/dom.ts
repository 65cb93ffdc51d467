/** What an element may hold. A string is always text, never markup; false and undefined are left out. */
export type Child = Node | string | false | undefined;

/** true gives an empty attribute, false and undefined none, and a function under `onclick` listens to `click`. */
export type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') made.addEventListener(name.replace(/^on/, ''), value);
    else if (value === true) made.setAttribute(name, '');
    else if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

export function button(label: string, onclick: () => void, className?: string): HTMLButtonElement {
  return element('button', { type: 'button', class: className, onclick }, label);
}

/** Replaces what `parent` holds. */
export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

import { type Child, element } from '../dom.js';

/** A titled box of the view. `name` places it in effect.css's grid, and `tools` stand beside the title. */
export function panel(name: string, title: string, tools: Child[], ...content: Child[]): HTMLElement {
  const header = element('header', {}, element('h3', {}, title), ...tools);
  return element('section', { class: `effect-panel effect-${name}`, 'aria-label': title }, header, ...content);
}

export function remark(text: string): HTMLElement {
  return element('p', { class: 'effect-remark' }, text);
}

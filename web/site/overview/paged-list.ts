import { element, fill } from '../dom.js';

const PAGE = 500;

/** Fills `parent` with a list that grows a page at a time, so that thousands of items cannot stall the page. */
export function showPaged<Item>(parent: HTMLElement, items: Item[], draw: (item: Item) => HTMLLIElement): void {
  const list = element('ul');
  const more = element('button', { type: 'button', class: 'more' });
  const addPage = (): HTMLLIElement[] => {
    const rows = items.slice(list.childElementCount, list.childElementCount + PAGE).map(draw);
    list.append(...rows);
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${left.toLocaleString('en')} left)`;
    more.hidden = left === 0;
    return rows;
  };

  more.addEventListener('click', () => addPage()[0]?.querySelector('a')?.focus());
  addPage();
  fill(parent, list, more);
}

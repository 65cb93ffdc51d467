import type { Finding } from '../../src/index.js';
import { element } from '../dom.js';
import { placeLink } from '../route.js';
import { folderOf, nameOf } from '../words.js';
import { badge, countBadges } from './tally.js';

/** The last folder stands out, since it names the unit. */
function folderLine(folder: string): HTMLElement {
  const last = nameOf(folder);
  const words = element('bdi', {}, folder.slice(0, folder.length - last.length), element('b', {}, last));
  return element('span', { class: 'muted folder' }, words);
}

export function card(path: string, picture: HTMLElement, findings: Finding[], isEdited: boolean): HTMLLIElement {
  const caption = element(
    'div',
    { class: 'caption' },
    element('strong', {}, nameOf(path)),
    folderLine(folderOf(path)),
    element('div', { class: 'badges' }, ...countBadges(findings), isEdited && badge('note', 'edited')),
  );

  return element('li', {}, element('a', { class: 'card', href: placeLink(path), title: path }, caption, picture));
}

import type { Finding } from '../../src/index.js';
import { element } from '../dom.js';
import { placeLink } from '../route.js';
import { folderOf, nameOf } from '../words.js';
import { badge, countBadges } from './tally.js';

export function card(path: string, picture: HTMLElement, findings: Finding[], isEdited: boolean): HTMLLIElement {
  const caption = element(
    'div',
    { class: 'caption' },
    element('strong', {}, nameOf(path)),
    element('span', { class: 'muted folder' }, element('bdi', {}, folderOf(path))),
    element('div', { class: 'badges' }, ...countBadges(findings), isEdited && badge('note', 'edited')),
  );

  return element('li', {}, element('a', { class: 'card', href: placeLink(path), title: path }, caption, picture));
}

import type { Finding } from '../../src/index.js';
import { element } from '../dom.js';
import { placeLink } from '../route.js';
import { counted, folderOf, nameOf } from '../words.js';
import type { EffectEntry } from '../worker.js';
import { badge, countBadges } from './tally.js';

/** Far more than any of the engines draws at a playable rate. */
const TOO_MANY_PARTICLES = 100_000;

export function card(effect: EffectEntry, picture: HTMLElement, findings: Finding[], isEdited: boolean): HTMLLIElement {
  const { path, format, kind, particles } = effect;
  const cost = counted(Math.ceil(particles), 'particle');
  const isHuge = particles > TOO_MANY_PARTICLES;
  const caption = element(
    'div',
    { class: 'caption' },
    element('strong', {}, nameOf(path)),
    element('span', { class: 'muted folder' }, element('bdi', {}, folderOf(path))),
    element('span', { class: 'muted' }, [format === 'glest' ? kind : format, !isHuge && cost].filter(Boolean).join(' · ')),
    isHuge && element('span', { class: 'warning' }, `${cost}: too many to draw, so the preview shows fewer`),
    element('div', { class: 'badges' }, ...countBadges(findings), isEdited && badge('note', 'edited')),
  );

  return element('li', {}, element('a', { class: 'card', href: placeLink(path), title: path }, picture, caption));
}

import type { Finding } from '../../src/index.js';
import { element } from '../dom.js';
import { placeLink } from '../route.js';
import { counted, folderOf, nameOf } from '../words.js';
import type { EffectEntry } from '../worker.js';
import { badge, countBadges } from './tally.js';

/** Far more than any of the engines draws at a playable rate. */
const TOO_MANY_PARTICLES = 100_000;

/** The last folders tell effects apart: a mod has dozens of files called particle_proj.xml. */
function shortFolder(path: string): string {
  const parts = folderOf(path).split('/');
  return parts.length > 3 ? `…/${parts.slice(-3).join('/')}` : parts.join('/');
}

export function card(effect: EffectEntry, picture: HTMLElement, findings: Finding[], isEdited: boolean): HTMLLIElement {
  const { path, format, kind, particles } = effect;
  const cost = counted(Math.ceil(particles), 'particle');
  const isHuge = particles > TOO_MANY_PARTICLES;
  const caption = element(
    'div',
    { class: 'caption' },
    element('strong', {}, nameOf(path)),
    element('span', { class: 'muted' }, shortFolder(path)),
    element('span', { class: 'muted' }, [format, kind, !isHuge && cost].filter(Boolean).join(' · ')),
    isHuge && element('span', { class: 'warning' }, `${cost}: too many to draw, so the preview shows fewer`),
    element('div', { class: 'badges' }, ...countBadges(findings), isEdited && badge('note', 'edited')),
  );

  return element('li', {}, element('a', { class: 'card', href: placeLink(path), title: path }, picture, caption));
}

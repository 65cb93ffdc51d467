import type { Finding } from '../../src/index.js';
import { element, type Child } from '../dom.js';
import { placeLink } from '../route.js';
import { badge } from './tally.js';

/** Lets a path wrap after each slash. */
function breakable(path: string): Child[] {
  return path.split(/(?<=\/)/).flatMap((part) => [part, element('wbr')]);
}

export function findingRow(finding: Finding): HTMLLIElement {
  const { path, line, column, severity, rule, message, help, used_by: user } = finding;
  const place = line > 0 ? `${path}:${line}:${column}` : path;

  return element(
    'li',
    { class: 'finding' },
    element('div', {}, badge(severity, severity), ' ', element('code', { class: 'muted' }, rule)),
    element('p', { class: 'finding-message' }, message),
    help !== undefined && element('p', { class: 'muted' }, help),
    element('a', { href: placeLink(path, finding) }, ...breakable(place)),
    user !== undefined && element('small', { class: 'muted' }, 'As used by ', ...breakable(user)),
  );
}

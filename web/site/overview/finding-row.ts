import type { Finding } from '../../src/index.js';
import { element } from '../dom.js';
import { placeLink } from '../route.js';
import { badge } from './tally.js';

export function findingRow(finding: Finding): HTMLLIElement {
  const { path, line, column, severity, rule, message, help } = finding;
  const place = line > 0 ? `${path}:${line}:${column}` : path;

  return element(
    'li',
    { class: 'finding' },
    element('div', {}, badge(severity, severity), ' ', element('code', { class: 'muted' }, rule)),
    element('p', { class: 'finding-message' }, message),
    help !== undefined && element('p', { class: 'muted' }, help),
    element('a', { href: placeLink(path, finding) }, place),
  );
}

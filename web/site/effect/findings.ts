/** The list of one file's findings, with their fixes. */
import type { Finding } from '../../src/index.js';
import { button, type Child, element } from '../dom.js';
import { countOf, SEVERITIES } from '../overview/tally.js';
import { placeLink } from '../route.js';
import { type Editor, fixLabel } from './editor.js';
import { counted, nameOf } from '../words.js';

const MOST_SHOWN = 200;

export function tallyOf(findings: Finding[]): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = countOf(findings, severity);
    return count > 0 ? [counted(count, severity)] : [];
  });
  return counts.join(', ') || 'No findings';
}

function placeOf(finding: Finding, path: string, editor: Editor | undefined): Child {
  if (finding.path !== path) {
    return element('a', { href: placeLink(finding.path, finding) }, `${nameOf(finding.path)}, line ${finding.line}`);
  }
  return editor && button(`line ${finding.line}`, () => editor.goTo(finding), 'effect-link');
}

function fixButton({ fix, message }: Finding, editor: Editor): Child {
  if (!fix || !editor.canApply(fix)) return undefined;
  const title = fix.safe ? undefined : 'This may change what the effect does. You can undo it.';
  const onclick = (): void => editor.apply([fix]);
  return element('button', { type: 'button', title, 'aria-description': message, onclick }, fixLabel(fix));
}

function itemOf(finding: Finding, path: string, editor: Editor | undefined): HTMLElement {
  const { severity, message, help, rule, used_by: usedBy } = finding;
  const about = element(
    'p',
    { class: 'effect-finding-about' },
    element('strong', { class: severity }, severity),
    placeOf(finding, path, editor),
    element('span', { class: 'muted' }, rule),
  );
  const words = element(
    'div',
    {},
    about,
    element('p', {}, message),
    help !== undefined && element('p', { class: 'muted' }, help),
    usedBy !== undefined && !message.includes(usedBy) && element('p', { class: 'muted' }, `as used by ${usedBy}`),
  );
  return element('li', {}, words, finding.path === path && editor && fixButton(finding, editor));
}

export function fixAllButton(findings: Finding[], editor: Editor): Child {
  const fixes = findings.flatMap(({ fix }) => (fix?.safe && editor.canApply(fix) ? [fix] : []));
  return fixes.length > 1 && button(`Apply ${fixes.length} safe fixes`, () => editor.apply(fixes));
}

/** The worst come first. `editor` holds `path`, unless that is not text. */
export function findingList(findings: Finding[], path: string, editor: Editor | undefined): Child[] {
  const sorted = SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
  const items = sorted.slice(0, MOST_SHOWN).map((finding) => itemOf(finding, path, editor));
  const rest = sorted.length - items.length;
  return [
    items.length > 0 && element('ul', { class: 'effect-finding-list' }, ...items),
    rest > 0 && element('p', { class: 'effect-remark' }, `And ${rest} more.`),
  ];
}

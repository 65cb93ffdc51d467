/** What a conversion lost, from psconv's ledger. */
import type { Conversion, Fate, LedgerRow } from '../../src/index.js';
import { type Child, element } from '../dom.js';
import { remark } from './panel.js';

const FATES = [
  { fate: 'dropped', title: 'Dropped', meaning: 'the result does without these', colour: 'error' },
  { fate: 'approximated', title: 'Approximated', meaning: 'the result comes near these', colour: 'warning' },
  { fate: 'assumed', title: 'Assumed', meaning: 'the source does not say, so pskit chose', colour: 'note' },
] as const;

const MEASURES = [
  ['alive', 'particles alive'],
  ['centre', 'centre'],
  ['spread', 'spread'],
  ['size', 'size'],
  ['color', 'colour'],
] as const;

const MOST_NAMES = 12;

function labelOf({ name, value, child, fate }: LedgerRow): string {
  const label = fate === 'assumed' ? `${name} = ${value}` : name;
  return child ? `${label} (${child})` : label;
}

/** One item for each reason, with the values that it befell. */
function reasonList(rows: LedgerRow[]): HTMLElement {
  const labelsByReason = new Map<string, Set<string>>();
  for (const row of rows) {
    const reason = row.reason ?? '';
    labelsByReason.set(reason, (labelsByReason.get(reason) ?? new Set<string>()).add(labelOf(row)));
  }
  const items = [...labelsByReason].map(([reason, labels]) => {
    const more = labels.size > MOST_NAMES ? ` and ${labels.size - MOST_NAMES} more` : '';
    const names = element('code', {}, [...labels].slice(0, MOST_NAMES).join(', ') + more);
    return element('li', {}, names, element('span', {}, reason));
  });
  return element('ul', {}, ...items);
}

export function differenceOf({ comparison }: Conversion): Child {
  const shares = MEASURES.flatMap(([key, name]) => {
    const share = comparison?.[key];
    return typeof share === 'number' ? [`${name} ${Math.round(100 * share)}%`] : [];
  });
  const plane = comparison?.screen_only ? ', depth left out' : '';
  return shares.length > 0 && remark(`How far it differs in pskit’s simulation${plane}: ${shares.join(', ')}.`);
}

function rowsOf(conversions: Conversion[], fate: Fate): LedgerRow[] {
  return conversions.flatMap(({ ledger }) => ledger.filter((row) => row.fate === fate));
}

/** It counts values, as psconv does, so comments are left out. */
export function ledgerTally(conversions: Conversion[]): string {
  const countOf = (fate: Fate): number => rowsOf(conversions, fate).filter(({ name }) => name !== 'comment').length;
  return (['kept', 'approximated', 'dropped'] as const).map((fate) => `${countOf(fate)} ${fate}`).join(', ');
}

export function lossesOf(conversions: Conversion[]): Child[] {
  const groups = FATES.map(({ fate, title, meaning, colour }) => {
    const rows = rowsOf(conversions, fate);
    const heading = element('h4', {}, element('span', { class: colour }, title), element('small', {}, ` · ${meaning}`));
    return rows.length > 0 && element('div', { class: 'effect-fate' }, heading, reasonList(rows));
  });
  const isWhole = rowsOf(conversions, 'dropped').length + rowsOf(conversions, 'approximated').length === 0;
  return [isWhole && remark('Nothing was lost.'), ...groups];
}

/** An effect's parameters, as psdump gives them. */
import type { EffectDump, EmitterInfo } from '../../src/index.js';
import { type Child, element, fill } from '../dom.js';
import { panel, remark } from './panel.js';
import { coloursOf, GROUPS, numberText, type Parameter, PARAMETERS, valueText } from './values.js';

/** The effect, or one of its children. */
interface Emitter extends EmitterInfo {
  values: Record<string, unknown>;
}

export interface Parameters {
  element: HTMLElement;
  show(effect: EffectDump, isSound: boolean): void;
  showMessage(text: string): void;
}

const UNSOUND = 'The effect has errors, so values may be missing and figures may be off.';
const NOT_LOADED = 'It cannot be loaded.';

function emitterOf(effect: EffectDump): Emitter {
  return { ...effect.info, values: Object.assign({}, effect.info.implied, ...GROUPS.map((group) => effect[group])) };
}

function figuresOf({ alive, duration, reach }: EmitterInfo['derived']): HTMLElement {
  const figures = [
    ['Particles alive', alive === null ? 'unknown' : Math.round(alive).toLocaleString('en')],
    ['Lasts', duration === null ? 'for ever' : `${numberText(duration)} s`],
    ['Reach', reach === null ? 'unknown' : `${Number(reach.toPrecision(3))} units`],
  ];
  const items = figures.map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value)));
  return element('dl', { class: 'effect-figures' }, ...items);
}

function swatchOf(colours: string[]): Child {
  if (colours.length === 0) return undefined;
  const swatch = element('span', { class: 'effect-swatch' });
  swatch.style.background = colours.length > 1 ? `linear-gradient(to right, ${colours.join()})` : colours.join();
  return swatch;
}

function rowOf(parameter: Parameter, emitter: Emitter): HTMLElement {
  const { name, help } = parameter;
  const value = emitter.values[name];
  const origin = emitter.origins[name];
  const ignored = emitter.ignored[name];
  const cell = element(
    'td',
    {},
    swatchOf(coloursOf(parameter, value)),
    valueText(parameter, value),
    origin !== undefined && origin !== 'file' && element('small', {}, ` ${origin}`),
    ignored !== undefined && element('small', { class: 'effect-ignored' }, `Ignored: ${ignored}`),
  );
  return element('tr', {}, element('th', { scope: 'row', title: help }, name.replaceAll('_', ' ')), cell);
}

function tableOf(parameters: Parameter[], emitter: Emitter): HTMLElement {
  const bodies = [...new Set(parameters.map(({ group }) => group))].map((name) => {
    const rows = parameters.filter(({ group }) => group === name).map((parameter) => rowOf(parameter, emitter));
    rows[0]?.prepend(element('th', { scope: 'rowgroup', rowspan: rows.length }, name));
    return element('tbody', {}, ...rows);
  });
  return element('table', {}, ...bodies);
}

export function createParameters(): Parameters {
  const body = element('div');
  /** Each edit draws all of it again, and what was unfolded stays so. */
  const unfolded = new Set<string>();

  function fold(key: string, title: string, ...content: Child[]): HTMLElement {
    const details = element('details', { open: unfolded.has(key) }, element('summary', {}, title), ...content);
    details.addEventListener('toggle', () => (details.open ? unfolded.add(key) : unfolded.delete(key)));
    return details;
  }

  function contentOf(emitter: Emitter, key: string): Child[] {
    const known = PARAMETERS.filter(({ name }) => emitter.values[name] !== undefined);
    const written = known.filter(({ name }) => ['file', 'override'].includes(emitter.origins[name] ?? 'file'));
    const implied = known.filter((parameter) => !written.includes(parameter));
    const children = emitter.children.map((child, index) => {
      const childKey = `${key}/${index}`;
      const content = child.merged ? contentOf({ ...child, values: child.merged }, childKey) : [remark(NOT_LOADED)];
      return fold(childKey, `Child: ${child.child}`, ...content);
    });
    return [
      figuresOf(emitter.derived),
      tableOf(written, emitter),
      implied.length > 0 && fold(`${key}/implied`, 'Left to the engine', tableOf(implied, emitter)),
      ...children,
    ];
  }

  return {
    element: panel('parameters', 'Parameters', [], body),
    show: (effect, isSound) => fill(body, !isSound && remark(UNSOUND), ...contentOf(emitterOf(effect), '')),
    showMessage: (text) => fill(body, remark(text)),
  };
}

/** A parameter of psjson in words, with the unit and the help that the schema gives it. */
import schema from '../../../schemas/psjson.schema.json' with { type: 'json' };

export interface Parameter {
  name: string;
  group: string;
  help: string;
  unit: string | undefined;
}

interface Curve {
  start: unknown;
  steps: [value: unknown, time: number][];
  over?: string;
}

export const GROUPS = [
  'emission', 'lifespan', 'spawn', 'motion', 'flight', 'sizing', 'rotation', 'coloring', 'drawing',
] as const;
const UNIT = / \(([^()]+)\)$/;
/** The last letter of "particles", but not a lone "s" for seconds. */
const PLURAL = /(?<=[a-z])s\b/;
const DIGITS = 4;
const MOST_CHARACTERS = 200;

/** In the schema's order, group by group. */
export const PARAMETERS: Parameter[] = GROUPS.flatMap((group) => {
  const properties: Record<string, { description: string }> = schema.definitions[group].properties;
  return Object.entries(properties).map(([name, { description }]) => ({
    name,
    group,
    help: description.replace(UNIT, ''),
    unit: UNIT.exec(description)?.[1],
  }));
});

function isCurve(value: unknown): value is Curve {
  return typeof value === 'object' && value !== null && 'start' in value && 'steps' in value;
}

export function numberText(value: number): string {
  return String(Math.abs(value) >= 10 ** DIGITS ? Math.round(value) : Number(value.toPrecision(DIGITS)));
}

function partText(value: unknown): string {
  return Array.isArray(value) ? `(${textOf(value)})` : textOf(value);
}

function curveText({ start, steps, over, ...rest }: Curve, unit: string): string {
  const timeText = (time: number): string =>
    over === 'life' ? `${numberText(100 * time)}% of life` : `${numberText(time)} s`;
  const stepTexts = steps.map(([value, time]) => `→ ${textOf(value)}${unit} in ${timeText(time)}`);
  return [textOf(start) + unit, ...stepTexts, textOf(rest).replaceAll('_', ' ')].join('\n').trim();
}

function textOf(value: unknown): string {
  if (typeof value === 'number') return numberText(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (value === null) return 'none';
  if (Array.isArray(value)) return value.map(partText).join(', ');
  if (typeof value === 'object') {
    return Object.entries(value).map(([key, part]) => `${key} ${partText(part)}`).join(', ');
  }
  const text = String(value);
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

export function valueText({ name, unit }: Parameter, value: unknown): string {
  if (name === 'texture_data') return 'an embedded image';
  if (value === null) return unit ? 'unlimited' : 'none';
  const suffix = unit ? ` ${value === 1 ? unit.replace(PLURAL, '') : unit}` : '';
  return isCurve(value) ? curveText(value, suffix) : textOf(value) + suffix;
}

/** The CSS colours of a colour, or of the points of a colour's curve. They are opaque, so that a faint one shows. */
export function coloursOf({ name }: Parameter, value: unknown): string[] {
  if (!/^color(_end|_curve)?$/.test(name)) return [];
  const points = isCurve(value) ? [value.start, ...value.steps.map(([point]) => point)] : [value];
  return points.filter(Array.isArray).map((point) => `rgb(${point.slice(0, 3).map((part) => 255 * part).join(' ')})`);
}

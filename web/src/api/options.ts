// Turns a function's options into a tool's flags. The tool itself judges their values.
import { pathOf, type Folder } from './folder.js';
import type { Engine, FormatAlias, SourceFormat } from './formats.js';

/** The options that every function takes. Paths are those of `files`. */
export interface CommonOptions {
  /** The files and folders to work on. By default, all. The rest still serve as textures, children and units. */
  paths?: readonly string[];
  /** Pass over the files that match these globs. */
  exclude?: readonly string[];
  /** The engine that reads the files of its format. By default it is worked out from them. */
  engine?: Engine | 'auto';
  /** Read the files as this format, whatever they look like. */
  from?: SourceFormat | Exclude<FormatAlias, 'tscn'>;
  /** The folder that is the whole techtree or asset root, such as ".". A file that is not in it is missing. */
  root?: string;
  /** Do not check textures and models. */
  noAssets?: boolean;
  /** How many pixels make a world unit (32). */
  pixelsPerUnit?: number;
  /** How many cycles the txt engine runs in a second (60). */
  cycleRate?: number;
}

interface Kind {
  description: string;
  /** Undefined if the value is not of this kind. */
  argumentsOf(flag: string, value: unknown): string[] | undefined;
}

const isText = (value: unknown): value is string => typeof value === 'string' && !value.includes('\0');
const isList = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

export const SWITCH: Kind = {
  description: 'true or false',
  argumentsOf(flag, value) {
    if (typeof value !== 'boolean') return undefined;
    return value ? [flag] : [];
  },
};

export const NUMBER: Kind = {
  description: 'a number',
  argumentsOf: (flag, value) => (Number.isFinite(value) ? [`${flag}=${value}`] : undefined),
};

export const WORD: Kind = {
  description: 'a string',
  argumentsOf: (flag, value) => (isText(value) ? [`${flag}=${value}`] : undefined),
};

export const PATH: Kind = {
  description: 'a path',
  argumentsOf: (flag, value) => (isText(value) ? [`${flag}=${argumentOf(value)}`] : undefined),
};

export const LIST: Kind = {
  description: 'an array of strings',
  argumentsOf: (flag, value) => (isList(value) ? value.map((item) => `${flag}=${item}`) : undefined),
};

/** The kind of each option. Its flag is its name with dashes. */
export type OptionKinds<Options> = Record<Exclude<keyof Options, 'paths'>, Kind>;

export const COMMON_OPTIONS: OptionKinds<CommonOptions> = {
  exclude: LIST,
  engine: WORD,
  from: WORD,
  root: PATH,
  noAssets: SWITCH,
  pixelsPerUnit: NUMBER,
  cycleRate: NUMBER,
};

/** To a tool, "-" is standard input. */
function argumentOf(name: string): string {
  const path = pathOf(name);
  return path === '-' ? './-' : path;
}

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function argumentsOfOption(name: string, value: unknown, kinds: Record<string, Kind>): string[] {
  const kind = Object.hasOwn(kinds, name) ? kinds[name] : undefined;
  if (!kind) throw new TypeError(`there is no option ${name}; there are paths, ${Object.keys(kinds).join(', ')}`);
  const args = kind.argumentsOf(flagOf(name), value);
  if (!args) throw new TypeError(`${name}: it takes ${kind.description}`);
  return args;
}

export interface CommandLine {
  flags: string[];
  paths: string[];
}

/** A lone file is meant as an effect, so it is named: the search of a folder would pass over a damaged one. */
function defaultPaths(folder: Folder): string[] {
  const all = folder.paths();
  return all.length === 1 ? all : ['.'];
}

export function commandLineOf<Options extends CommonOptions>(
  folder: Folder,
  options: Options,
  kinds: OptionKinds<Options>,
): CommandLine {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError('options: it takes an object');
  }
  const { paths = defaultPaths(folder), ...rest } = options;
  if (!isList(paths) || paths.length === 0) throw new TypeError('paths: it takes an array of one path or more');
  const given = Object.entries(rest).filter(([, value]) => value !== undefined);
  return {
    flags: given.flatMap(([name, value]) => argumentsOfOption(name, value, kinds)),
    paths: paths.map(argumentOf),
  };
}

/** A tool's complaint about its flags, with the options' names in their place. */
export function inTermsOfOptions(message: string): string {
  return message.replace(/(?<=^| )--([a-z][a-z-]*)/g, (_, name: string) =>
    name.replace(/-([a-z])/g, (_dash, letter: string) => letter.toUpperCase()),
  );
}

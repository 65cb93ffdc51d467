// psdump, on files in memory.
import { Folder, type Files } from './folder.js';
import type { Engine, SourceFormat } from './formats.js';
import { COMMON_OPTIONS, commandLineOf, NUMBER, PATH } from './options.js';
import type { CommonOptions, OptionKinds } from './options.js';
import type { JsonObject, ParameterGroups, ParameterValues } from './parameters.js';
import { parseOutput, runTool, type ToolResult } from './tool.js';

export interface SummarizeOptions extends CommonOptions {
  /** The image for an effect that names none, or one that is not there. */
  texture?: string;
}

export interface DumpOptions extends SummarizeOptions {
  /** Play each effect for this many seconds, and put samples of that in `info.simulation`. */
  simulate?: number;
  /** The simulation's random seed (1). */
  seed?: number;
}

export type EffectKind = 'unit' | 'projectile' | 'splash';
export type Origin = 'file' | 'override' | 'engine default' | 'engine' | 'assumed';

/** An effect's values. Those that only one format has are under that format's name. */
export type EffectValues = ParameterGroups & { [Name in Exclude<SourceFormat, 'psjson'>]?: JsonObject } & {
  children?: { path?: string; trigger?: 'emitter' | 'particle' | 'death' | 'arrival'; overrides?: EffectValues }[];
};

/** When and where a unit, resource or tileset plays an effect. The keys are those of pskit-manifest(5). */
export interface EffectEvent {
  used_by: string;
  owner: {
    name: string;
    type: 'unit' | 'resource' | 'tileset';
    faction?: string;
    max_health?: number;
    effect_height?: number;
    target_height?: number;
    fire_height?: number;
  };
  event:
    'skill' | 'projectile' | 'splash' | 'damage' | 'boost-source' | 'boost-target' | 'repair' | 'status' | 'model';
  skill?: string;
  skill_type?: string;
  object?: number;
  model?: number;
  start_time?: number;
  end_time?: number;
  cycle_seconds?: number;
  min_health?: number;
  max_health?: number;
  health_unit?: 'points' | 'percent';
  height?: number;
  mesh?: string;
  radius?: number;
  ignored?: string;
}

/** The particles at one moment of a simulation. */
export interface Sample {
  time: number;
  alive: number;
  centre: [number, number, number];
  spread: number;
  size: number;
  color: [number, number, number, number];
}

export interface EmitterInfo {
  /** The most particles alive, the seconds until the last is gone, and how far they get. Null is endless or unknown. */
  derived: { alive: number | null; duration: number | null; reach: number | null };
  /** Why the engine ignores each of these values. */
  ignored: Record<string, string>;
  origins: Record<string, Origin>;
  children: ChildInfo[];
}

export interface ChildInfo extends EmitterInfo {
  child: string;
  /** Its values, with its parent's overrides. */
  merged?: ParameterValues;
  /** The overrides alone, if it cannot be loaded. */
  overrides?: ParameterValues;
}

export interface EffectInfo extends EmitterInfo {
  /** The file, or "path#name" for a use of it or a system of a scene. */
  path: string;
  used_by: string[];
  events?: EffectEvent[];
  /** What the engine adds to the values in the file. */
  implied: ParameterValues;
  simulation?: Sample[];
}

/** psjson, as `psdump --format json` prints it: in seconds, world units and degrees, with y up. */
export type EffectDump = EffectValues & {
  psjson: number;
  kind?: EffectKind;
  source?: { format: SourceFormat; engine?: Engine; base?: string; partial?: boolean };
  info: EffectInfo;
};

/** A row of `psdump --summary`. */
export interface EffectSummary {
  /** The file, or "path#name" for a use of it or a system of a scene. */
  path: string;
  used_by: string[];
  /** The most that are alive at once, children included. */
  particles: number;
  /** The most that the areas of its quads add up to at once, in square units. */
  overdraw: number;
  /** The first effect that plays the same. */
  same_as: string | null;
}

export interface DumpResult<Effect = EffectDump> {
  effects: Effect[];
  /** The errors, warnings and remarks that psdump prints. */
  messages: string[];
  /** Whether all was read, and had no errors. */
  ok: boolean;
}

export type SummarizeResult = DumpResult<EffectSummary>;

const SUMMARIZE_OPTIONS: OptionKinds<SummarizeOptions> = { ...COMMON_OPTIONS, texture: PATH };
const DUMP_OPTIONS: OptionKinds<DumpOptions> = { ...SUMMARIZE_OPTIONS, simulate: NUMBER, seed: NUMBER };

function resultOf<Effect>(result: ToolResult): DumpResult<Effect> {
  const lines = result.stdout.split('\n').filter((line) => line !== '');
  const effects = lines.map((line) => parseOutput<Effect>(line, result));
  return { effects, messages: result.messages, ok: result.ok };
}

/** Gives the parameters of each effect, and then of each use of it that differs. */
export async function dump(files: Files, options: DumpOptions = {}): Promise<DumpResult> {
  const folder = new Folder(files);
  const { flags, paths } = commandLineOf(folder, options, DUMP_OPTIONS);
  // Of one file psdump leaves out the uses, so as to print one psjson. Named twice, it gets a line for each.
  const isOneFile = paths.length === 1 && paths.some((path) => folder.split(path)?.suffix === '');
  const result = resultOf<EffectDump>(await runTool('psdump', folder, {
    flags: ['--format=json', ...flags],
    paths: isOneFile ? [...paths, ...paths] : paths,
  }));
  for (const { info } of result.effects) {
    info.path = folder.nameOf(info.path);
    info.used_by = info.used_by.map((path) => folder.nameOf(path));
    for (const event of info.events ?? []) event.used_by = folder.nameOf(event.used_by);
  }
  return result;
}

/** Lists each use of an effect with what it costs, costliest first. */
export async function summarize(files: Files, options: SummarizeOptions = {}): Promise<SummarizeResult> {
  const folder = new Folder(files);
  const { flags, paths } = commandLineOf(folder, options, SUMMARIZE_OPTIONS);
  const result = resultOf<EffectSummary>(
    await runTool('psdump', folder, { flags: ['--summary', '--format=json', ...flags], paths }),
  );
  for (const row of result.effects) {
    row.path = folder.nameOf(row.path);
    row.used_by = row.used_by.map((path) => folder.nameOf(path));
    row.same_as &&= folder.nameOf(row.same_as);
  }
  return result;
}

// psconv, on files in memory.
import type { EffectKind } from './dump.js';
import { Folder, type Files } from './folder.js';
import type { Format, FormatAlias, SourceFormat } from './formats.js';
import { COMMON_OPTIONS, commandLineOf, NUMBER, PATH, SWITCH, WORD } from './options.js';
import type { CommandLine, CommonOptions, OptionKinds } from './options.js';
import { OUTPUT_FOLDER, parseOutput, runTool } from './tool.js';

export interface ConvertOptions extends CommonOptions {
  to: Format | FormatAlias;
  /** With psjson: write what a game can play without knowing the effect's engine. */
  resolve?: boolean;
  /** Refuse an effect rather than approximate or drop a value. */
  strict?: boolean;
  /** Multiply every length by this, which is from 0.001 to 1000. */
  scale?: number;
  /** Simulate the source and the output, and report how far they differ. */
  compare?: boolean;
  /** The kind of Glest effect to write. */
  kind?: EffectKind;
  /** The image for an effect that names none, or one that is not there. */
  texture?: string;
}

export type Fate = 'kept' | 'approximated' | 'dropped' | 'assumed';

/** What became of one value. */
export interface LedgerRow {
  name: string;
  value: string;
  /** The child that has the value. */
  child?: string;
  line?: number;
  fate: Fate;
  /** Only a value that is kept may have none. */
  reason?: string;
}

/** How far the output differs from its source in a simulation, where 0 is not at all and 1 is wholly. */
export interface Comparison {
  alive: number | null;
  centre: number | null;
  spread: number | null;
  size: number | null;
  color: number | null;
  /** How long they were simulated. */
  seconds: number | null;
  /** Whether depth was left out, since one of them is 2D. */
  screen_only: boolean;
}

/** One effect, as in `psconv --report`. */
export interface Conversion {
  /** The file, or "path#unit" for a use of it. */
  input: string;
  /** Its name, if it is one system of a scene. */
  system?: string;
  from?: SourceFormat;
  to: Format;
  status: 'converted' | 'errors' | 'strict' | 'not-written';
  /** Its paths in the result's `files`. The effect itself is the first. */
  outputs: string[];
  ledger: LedgerRow[];
  comparison?: Comparison;
}

export interface ConvertResult {
  /** The converted effects with their textures and models, and for a mod its manifest. */
  files: Map<string, Uint8Array>;
  conversions: Conversion[];
  /** The errors, warnings and remarks that psconv prints. */
  messages: string[];
  /** Whether all was converted. */
  ok: boolean;
}

const OPTIONS: OptionKinds<ConvertOptions> = {
  ...COMMON_OPTIONS,
  to: WORD,
  resolve: SWITCH,
  strict: SWITCH,
  scale: NUMBER,
  compare: SWITCH,
  kind: WORD,
  texture: PATH,
};

/** With no `output`, which is a file's name, each effect and each use gets a file. */
export async function runPsconv(folder: Folder, { flags, paths }: CommandLine, output = ''): Promise<ConvertResult> {
  const result = await runTool('psconv', folder, {
    flags: ['--quiet', '--report=-', `--output=${OUTPUT_FOLDER}${output}`, ...flags],
    paths,
  });
  const { conversions } = parseOutput<{ conversions: Conversion[] }>(result.stdout, result);
  for (const conversion of conversions) {
    conversion.input = folder.nameOf(conversion.input);
    conversion.outputs = conversion.outputs.map((path) => path.slice(OUTPUT_FOLDER.length));
  }
  return { files: result.outputs, conversions, messages: result.messages, ok: result.ok };
}

/** Converts effects, and says what became of each value. An effect with errors is left out, and `ok` is false. */
export async function convert(files: Files, options: ConvertOptions): Promise<ConvertResult> {
  if (options?.to === undefined) throw new TypeError("convert needs a format to write, as in { to: 'pixi' }");
  const folder = new Folder(files);
  return runPsconv(folder, commandLineOf(folder, options, OPTIONS));
}

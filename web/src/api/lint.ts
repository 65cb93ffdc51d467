// pslint, on files in memory.
import { Folder, type Files } from './folder.js';
import type { Engine } from './formats.js';
import { COMMON_OPTIONS, commandLineOf, LIST, PATH, SWITCH, WORD } from './options.js';
import type { CommonOptions, OptionKinds } from './options.js';
import { parseOutput, runTool } from './tool.js';

export type Severity = 'note' | 'warning' | 'error';

export interface LintOptions extends CommonOptions {
  /** Report findings of this level and above (warning). */
  severity?: Severity;
  /** Report only these rules, notes too. */
  select?: readonly string[];
  /** Do not report these rules. */
  ignore?: readonly string[];
  /** Apply the fixes that have one right answer, and report what is left. The new texts are in `fixedFiles`. */
  fix?: boolean;
  /** With `fix`: also guesses, and fixes that change what a working file does. */
  unsafeFixes?: boolean;
  /** Use this file in place of the nearest .pslint.json. */
  config?: string;
  /** Report only the findings that this file does not know. */
  baseline?: string;
  /** Report known findings too, whatever .pslint.json says. */
  noBaseline?: boolean;
  /** Pass over the files in `paths` that are not effects. */
  ignoreUnknown?: boolean;
}

/** Lines and columns count from 1, and a column is a Unicode code point. The end is just past the last one. */
export interface Span {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Text to put in place of a span. */
export interface Fix extends Span {
  /** False for a guess, or for a fix that changes what a working file does. */
  safe: boolean;
  text: string;
}

export interface Finding extends Span {
  path: string;
  severity: Severity;
  rule: string;
  message: string;
  help?: string;
  /** Words for the unit or parent whose use of the effect has the mistake. */
  used_by?: string;
  fix?: Fix;
}

/** What `pslint --format json` prints. */
export interface LintReport {
  version: 1;
  findings: Finding[];
  /** How many effects were checked. */
  files: number;
  errors: number;
  warnings: number;
  notes: number;
  /** How many fixes were applied. */
  fixed: number;
  /** False if something could not be checked, or if there was nothing to check. `failures` says why. */
  complete: boolean;
  failures: string[];
  /** How many of a baseline's findings are still there, and how many are gone. */
  baseline?: { hidden: number; mended: number };
  engines: Engine[];
  /** The number of findings for each rule that has any. */
  statistics: Record<string, number>;
  /** With `fix`: the files that it changed. */
  fixedFiles?: Map<string, Uint8Array>;
}

export type FixReport = LintReport & Required<Pick<LintReport, 'fixedFiles'>>;

const OPTIONS: OptionKinds<LintOptions> = {
  ...COMMON_OPTIONS,
  severity: WORD,
  select: LIST,
  ignore: LIST,
  fix: SWITCH,
  unsafeFixes: SWITCH,
  config: PATH,
  baseline: PATH,
  noBaseline: SWITCH,
  ignoreUnknown: SWITCH,
};

/** Checks effects, and the mods that use them. A mistake in a file is a finding. Bad options throw a TypeError. */
export function lint(files: Files, options: LintOptions & { fix: true }): Promise<FixReport>;
export function lint(files: Files, options?: LintOptions): Promise<LintReport>;
export async function lint(files: Files, options: LintOptions = {}): Promise<LintReport> {
  const folder = new Folder(files);
  const { flags, paths } = commandLineOf(folder, options, OPTIONS);
  const result = await runTool('pslint', folder, { flags: ['--format=json', ...flags], paths });
  const report = parseOutput<LintReport>(result.stdout, result);
  for (const finding of report.findings) finding.path = folder.nameOf(finding.path);
  return options.fix ? { ...report, fixedFiles: result.changed } : report;
}

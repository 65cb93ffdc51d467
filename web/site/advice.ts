// The tools advise flags, which the page has not. This puts their advice in the page's terms.
import type { ConvertResult, LintReport } from '../src/index.js';

const OPEN_FOLDER = 'open a folder that holds both it and the effect';

const ADVICE: [inTools: string | RegExp, onPage: string][] = [
  ['nothing says where this path starts; --root DIR does', 'drop that file on this page, or open the whole mod'],
  ['if you trust it, give --root with a folder that holds it', OPEN_FOLDER],
  ['--root with a folder that holds it allows that', OPEN_FOLDER],
  ['--texture FILE gives one', 'drop an image on this page to give it one'],
  ['psconv --to pixi --texture IMAGE upgrades it', 'to upgrade it, drop its image on this page and convert to PixiJS'],
  ['psconv --to pixi upgrades', 'converting to PixiJS upgrades'],
  [/--(pixels-per-unit|cycle-rate) changes it/g, 'this page always takes this value; the psconv command can change it'],
  ['as --pixels-per-unit says', 'as pixels-per-unit says'],
  ['--kind chooses', 'the psconv command can choose another'],
  ['--from names one', 'the commands can be told which it is'],
  ['; --verbose lists the files that were passed over', ''],
  ['with --engine or in .pslint.json', 'as "engine" in a .pslint.json among the files'],
  ['name that with --engine', 'name that as "engine" in a .pslint.json among the files'],
  [/give --engine ([\w-]+)/g, 'put "engine": "$1" in a .pslint.json among the files'],
  [/--engine ([\w-]+) takes/g, '$1 takes'],
];

export function forPage(text: string): string {
  if (!text.includes('--')) return text;
  return ADVICE.reduce((result, [inTools, onPage]) => result.replaceAll(inTools, onPage), text);
}

export function reportForPage(report: LintReport): LintReport {
  for (const finding of report.findings) {
    finding.message = forPage(finding.message);
    finding.help &&= forPage(finding.help);
  }
  return { ...report, failures: report.failures.map(forPage) };
}

export function conversionForPage(result: ConvertResult): ConvertResult {
  for (const row of result.conversions.flatMap(({ ledger }) => ledger)) row.reason &&= forPage(row.reason);
  return { ...result, messages: result.messages.map(forPage) };
}

/** On real mods, the commands give the very bytes that the native tools give. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { commandPath, CORPUS, folderWith, NATIVE, runProgram, skipWithout } from './command-support.js';

const skip = skipWithout(CORPUS, NATIVE);

const convert = (to: string): string[] => ['psconv', '--to', to, '-o', 'out', '--report=-'];
const QUICK = [['pslint', '--severity=note', '--format=json'], ['psdump', '--format=json'], convert('psjson')];
const SLOW = [
  ['psdump', '--units'],
  ['psdump', '--assets'],
  ['psdump', '--verbose'],
  ['pslint', '--severity=note'],
  ['psdump', '--summary'],
  ...['glest', 'godot', 'txt', 'gamecrom', 'psys', 'cocos', 'pex', 'pixi'].map(convert),
];

function filesIn(folder: string): [string, Buffer][] {
  return fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .map((name) => [name, fs.readFileSync(path.join(folder, name))]);
}

function textsIn(folder: string): [string, string][] {
  return filesIn(folder).map(([name, bytes]) => [name, bytes.toString('latin1')]);
}

/** All that a run gives, by name. */
function outcome(folder: string, program: string, args: string[]): Map<string, string> {
  const { status, stdout, stderr } = runProgram(folder, program, [...args, CORPUS]);
  const files = textsIn(folder);

  fs.rmSync(path.join(folder, 'out'), { recursive: true, force: true });
  return new Map([['status', String(status)], ['stdout', stdout], ['stderr', stderr], ...files]);
}

/** By lines, since the difference of two long texts takes minutes to work out. */
function assertSameText(name: string, actual: string, expected: string): void {
  const lines = actual.split('\n');

  expected.split('\n').forEach((line, index) => assert.equal(lines[index], line, `${name}:${index + 1} differs`));
  assert.equal(actual.length, expected.length, name);
}

function assertSameOutcome(ours: Map<string, string>, native: Map<string, string>): void {
  assert.deepEqual([...ours.keys()], [...native.keys()]);
  for (const [name, text] of ours) {
    if (text !== native.get(name)) assertSameText(name, text, native.get(name) ?? '');
  }
}

for (const [tool = '', ...args] of process.env.PSKIT_SWEEPS ? [...QUICK, ...SLOW] : QUICK) {
  test([tool, ...args].join(' '), { skip }, () => {
    const folder = folderWith();
    const native = outcome(folder, path.join(NATIVE, tool), args);
    const ours = outcome(folder, commandPath(tool), args);

    assert.ok((native.get('stdout') ?? '').length > 1000, native.get('stderr'));
    assertSameOutcome(ours, native);
  });
}

const MOD = path.join(CORPUS, 'megaglest');
const EDITS = [['format', '.'], ['scale', '1.5', '.'], ['set', 'size*=2', '.'], ['merge', '.']];

test('psedit leaves a mod as the native tool does', { skip }, () => {
  const [native, ours] = [path.join(NATIVE, 'psedit'), commandPath('psedit')].map((program) => {
    const folder = folderWith(Object.fromEntries(filesIn(MOD)));
    const runs = EDITS.map((args) => runProgram(folder, program, args));

    assert.deepEqual(runs.map(({ status }) => status), EDITS.map(() => 0), runs.map(({ stderr }) => stderr).join(''));
    return new Map([['runs', JSON.stringify(runs, null, 1)], ...textsIn(folder)]);
  });

  assert.ok(native && ours);
  assertSameOutcome(ours, native);
});

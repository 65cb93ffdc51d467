// The package's functions, on files in memory.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { convert, dump, formats, lint, resolve, summarize } from '../src/index.js';
import type { EffectValues, Files, LintOptions, LintReport, Playable } from '../src/index.js';

const root = path.resolve(import.meta.dirname, '../..');
const example = (name: string): Buffer => fs.readFileSync(path.join(root, 'examples', name));
const text = (bytes: Uint8Array | undefined): string => new TextDecoder().decode(bytes);

function readFolder(folder: string): Map<string, Uint8Array> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return new Map(files.map((name) => [name, new Uint8Array(fs.readFileSync(path.join(folder, name)))]));
}

/** The package's command, which other tests compare with the native tool. */
function command(name: string, cwd: string, ...args: string[]): { stdout: string; status: number | null } {
  const script = path.join(root, `build-web/package/dist/${name}.js`);
  return spawnSync(process.execPath, [script, ...args], { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
}

const EMBERS = text(example('glest/embers.xml'));
const BROKEN = EMBERS.replace('0.22', '0,22');
const LONE = { 'embers.xml': EMBERS, 'star.bmp': example('glest/star.bmp') };
const MAGE = `<unit>
  <parameters><height value="2"/><max-hp value="500"/></parameters>
  <skills>
    <skill>
      <type value="attack"/><name value="frost"/><speed value="100"/><anim-speed value="100"/>
      <attack-start-time value="0.1"/>
      <projectile value="true"><particle value="true" path="frost_bolt.xml"/></projectile>
      <splash value="true"><particle value="true" path="frost_burst.xml"/></splash>
    </skill>
    <skill>
      <type value="stop"/>
      <particles value="true"><particle-file path="embers.xml"><size value="3"/></particle-file></particles>
    </skill>
  </skills>
</unit>`;

/** A unit that fires a bolt with a splash, and overrides the size of its embers. */
function modIn(folder: string, separator = '/'): Map<string, Uint8Array | string> {
  const files = [...readFolder(path.join(root, 'examples/glest')), ['mage.xml', MAGE] as const];
  return new Map(files.map(([name, content]) => [[folder, 'units', 'mage', name].join(separator), content]));
}

const mainOf = ({ main, files }: Playable): EffectValues => JSON.parse(text(files.get(main)));

test('lint finds a mistake, and nothing in a sound effect', async () => {
  assert.deepEqual((await lint(LONE)).findings, []);
  const report = await lint({ ...LONE, 'embers.xml': BROKEN });
  assert.deepEqual(report.findings.map(({ path, line, fix }) => [path, line, fix?.text]), [['embers.xml', 13, '0.22']]);
  assert.deepEqual([report.files, report.errors, report.complete], [1, 1, true]);
});

test('a lone file that is no effect gets a finding, and no files make a check incomplete', async () => {
  for (const content of ['', 'hello', '<unit-part']) {
    assert.ok((await lint({ 'fire.xml': content })).errors > 0, content);
  }
  assert.equal((await lint({})).complete, false);
  assert.equal((await lint(LONE, { paths: ['absent.xml'] })).complete, false);
  for (const result of [await convert({}, { to: 'pixi' }), await dump({}), await summarize({})]) {
    assert.deepEqual([result.ok, result.messages], [false, ['found no particle effects']]);
  }
});

test('each function takes a lone file as an effect, whatever its name or damage', async () => {
  const damaged = { 'fire.xml': '<unit-part' };
  for (const result of [await convert(damaged, { to: 'pixi' }), await dump(damaged), await summarize(damaged)]) {
    assert.equal(result.ok, false);
    assert.match(result.messages[0] ?? '', /^fire\.xml:1:\d+: error/);
  }
  const oddlyNamed = { '.cache/spark.dat': 'emitSpeed = 20; particleLifeMs = 500;' };
  assert.equal((await dump(oddlyNamed, { from: 'txt' })).effects.length, 1);
  assert.equal((await summarize(oddlyNamed, { from: 'txt' })).effects.length, 1);
  assert.equal((await convert(oddlyNamed, { from: 'txt', to: 'pixi' })).conversions[0]?.status, 'converted');
});

test('fix returns the new text, and changes nothing of the caller', async () => {
  const bytes = new TextEncoder().encode(BROKEN);
  const files = new Map([['./embers.xml', bytes]]);
  const { fixed, errors, fixedFiles } = await lint(files, { fix: true });
  assert.deepEqual([fixed, errors, [...fixedFiles.keys()]], [1, 0, ['./embers.xml']]);
  assert.equal(text(fixedFiles.get('./embers.xml')), EMBERS);
  assert.deepEqual([[...files], text(bytes)], [[['./embers.xml', bytes]], BROKEN]);
});

test('the functions give what the commands give', async (t) => {
  const top = fs.mkdtempSync(path.join(os.tmpdir(), 'pskit-functions-'));
  t.after(() => fs.rmSync(top, { recursive: true }));
  const folder = path.join(top, 'in');
  fs.cpSync(path.join(root, 'examples/gamecrom'), folder, { recursive: true });
  for (const [name, content] of modIn('mod').set('broken.xml', BROKEN)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  const files = readFolder(folder);
  const lines = (...args: string[]): unknown[] =>
    command('psdump', folder, '.', '-f', 'json', ...args).stdout.trim().split('\n').map((line) => JSON.parse(line));

  assert.deepEqual(await lint(files), JSON.parse(command('pslint', folder, '-f', 'json').stdout));
  assert.deepEqual((await dump(files)).effects, lines());
  assert.deepEqual((await summarize(files)).effects, lines('--summary'));

  const { stdout, status } = command('psconv', folder, '.', '--to', 'pixi', '-o', '../out/', '--report', '-');
  const result = await convert(files, { to: 'pixi' });
  assert.deepEqual(result.conversions, JSON.parse(stdout.replaceAll('../out/', '')).conversions);
  assert.deepEqual(result.files, readFolder(path.join(top, 'out')));
  assert.deepEqual([result.ok, status], [false, 1]);
});

test('formats() has the names, aliases and extensions that psconv has', async () => {
  const all = await formats();
  const names = (list: typeof all): string =>
    list.map(({ name, alias }) => (alias ? `${name} (or ${alias})` : name)).join(', ').replace(/, (?!.*, )/, ' or ');
  const help = command('psconv', root, '--help').stdout.replace(/\s+/g, ' ');
  assert.ok(help.includes(`FORMAT ${names(all)} --`), help);
  assert.ok(help.includes(`like: ${names(all.filter(({ canRead }) => canRead))} --`), help);
  for (const { name, extension } of all) {
    const result = await convert(LONE, { to: name });
    assert.equal(result.conversions[0]?.outputs[0], `embers${extension}`);
    assert.ok(result.ok && result.files.has(`embers${extension}`), name);
  }
});

test('an effect with errors is a result, with one message for each mistake', async () => {
  const { ok, files, conversions, messages } = await convert({ 'embers.xml': BROKEN }, { to: 'pixi' });
  assert.deepEqual([ok, files.size, conversions[0]?.status], [false, 0, 'errors']);
  assert.equal(messages.length, 2);
  assert.match(messages[0] ?? '', /^embers.xml:13:\d+: error: .*\n.*0,22/s);
  assert.equal((await convert(LONE, { to: 'txt', strict: true })).conversions[0]?.status, 'strict');
  await assert.rejects(resolve({ 'embers.xml': BROKEN }, 'embers.xml'), /embers.xml:13:\d+: error/);
});

test('odd names are files like any other, and come back as they were given', async () => {
  const names = ['--fix.xml', '-', '__proto__', 'a/../b.xml', '.\\c\\d.xml', 'a..b.xml', 'é #1 *.xml', 'x//y.xml'];
  for (const name of names) {
    const files: Files = Object.fromEntries([[name, BROKEN], ['other.xml', EMBERS]]);
    for (const options of [{}, { paths: [name] }]) {
      const { findings }: LintReport = await lint(files, { ...options, noAssets: true });
      assert.deepEqual(findings.map(({ path }) => path), [name]);
    }
    const sound = new Map([[name, EMBERS]]);
    assert.equal((await dump(sound, { paths: [name] })).effects[0]?.info.path, name);
    assert.equal(mainOf(await resolve(sound, name)).sizing?.size, 0.22, name);
  }
});

test("a mod's paths come back with the caller's backslashes", async () => {
  const files = modIn('mod', '\\');
  const use = 'mod\\units\\mage\\embers.xml#mage';
  const { info } = (await dump(files)).effects.find(({ info }) => info.path === use) ?? assert.fail(use);
  assert.deepEqual([info.used_by, info.events?.[0]?.used_by], [['mod\\units\\mage\\mage.xml'], info.used_by[0]]);
  assert.ok((await summarize(files)).effects.some(({ path }) => path === use));
  assert.ok((await convert(files, { to: 'json' })).conversions.some(({ input }) => input === use));
});

test('paths that cannot be files of one folder are refused', async () => {
  const cases: [Files, RegExp][] = [
    [{ '/a.xml': '' }, /must be relative/],
    [{ 'C:\\a.xml': '' }, /must be relative/],
    [{ 'a/../../b.xml': '' }, /must not lead out/],
    [{ '': '' }, /not a path/],
    [{ 'a\0.xml': '' }, /not a path/],
    [{ 'a/': '' }, /names a folder/],
    [{ 'a/b.xml': '', 'a\\b.xml': '' }, /name the same file/],
    [{ 'a/b.xml': '', a: '' }, /a is a file/],
    [{ 'a.xml': 5 as never }, /must be a string/],
    [EMBERS as never, /an object or a Map/],
  ];
  for (const [files, message] of cases) await assert.rejects(lint(files), { name: 'TypeError', message });
});

test('bad options are refused by their names', async () => {
  const cases: [unknown, RegExp][] = [
    [{ sevrity: 'note' }, /no option sevrity/],
    [{ severity: 'loud' }, /^severity loud: it takes note, warning or error$/],
    [{ pixelsPerUnit: -1 }, /^pixelsPerUnit -1: /],
    [{ fix: 'no' }, /^fix: it takes true or false/],
    [{ select: ['no-such-rule'] }, /^select no-such-rule: /],
    [{ paths: 'embers.xml' }, /^paths: /],
    [{ paths: ['../embers.xml'] }, /must not lead out/],
  ];
  for (const [options, message] of cases) {
    await assert.rejects(lint(LONE, options as LintOptions), { name: 'TypeError', message });
  }
  await assert.rejects(convert(LONE, undefined as never), /needs a format/);
  await assert.rejects(convert(LONE, { to: 'unity' as never }), TypeError);
  await assert.rejects(convert(LONE, { to: 'pixi', resolve: true }), TypeError);
  await assert.rejects(dump(LONE, { simulate: 0 }), TypeError);
});

test('no folder of the caller is taken for the output, and no output names the folders that a call uses', async () => {
  for (const folder of ['out', 'pskit-output', 'pskit-input']) {
    const { ok, files } = await convert(modIn(folder), { to: 'glest' });
    assert.ok(ok && files.has(`${folder}/units/mage/embers.mage.xml`), folder);
  }
  for (const { name } of await formats()) {
    const { files, ...rest } = await convert({ 'a/embers.xml': EMBERS, 'units/mage/mage.xml': MAGE }, { to: name });
    assert.doesNotMatch(JSON.stringify(rest) + [...files.values()].map(text).join(), /pskit-(in|out)put/);
  }
});

test('calls overlap, each with the files that it was given', async () => {
  const files = new Map([['embers.xml', BROKEN]]);
  const first = lint(files);
  const second = lint(files.set('embers.xml', EMBERS));
  files.clear();
  assert.deepEqual([(await first).errors, (await second).errors, (await second).files], [1, 0, 1]);
});

test("a Map with its own get() is not asked for a file that isn't needed", async () => {
  const asked = new Set<string>();
  class Watched extends Map<string, Uint8Array | string> {
    override get(name: string): Uint8Array | string | undefined {
      asked.add(name);
      return super.get(name);
    }
  }
  await resolve(new Watched([...Object.entries(LONE), ['music.ogg', '']]), 'embers.xml');
  assert.deepEqual(asked, new Set(Object.keys(LONE)));
});

test('dump gives the uses of one file, and resolve plays each, and a projectile with its splash', async () => {
  const files = modIn('mod');
  const embers = 'mod/units/mage/embers.xml';
  const labels = (await dump(files, { paths: [embers] })).effects.map(({ info }) => info.path);
  assert.deepEqual(labels, [embers, `${embers}#mage`]);
  assert.equal(mainOf(await resolve(files, embers)).sizing?.size, 0.22);
  assert.equal(mainOf(await resolve(files, `${embers}#mage`)).sizing?.size, 3);

  const bolt = mainOf(await resolve(files, 'mod/units/mage/frost_bolt.xml'));
  assert.ok(bolt.children?.some(({ trigger }) => trigger === 'arrival'));
  await assert.rejects(resolve(files, `${embers}#nobody`), /no such effect/);
  await assert.rejects(resolve(files, 'absent.xml'), /no such file/);
});

test('resolve picks one system of a scene', async () => {
  const system = JSON.parse(text(example('gamecrom/fountain.json')));
  const files = { 'scene.json': JSON.stringify(['a', 'b #2'].map((name) => ({ ...system, name }))) };
  const labels = (await summarize(files)).effects.map(({ path }) => path).sort();
  assert.deepEqual(labels, ['scene.json#a', 'scene.json#b #2']);
  assert.equal((await resolve(files, 'scene.json')).main, 'scene.a.ps.json');
  assert.equal((await resolve(files, 'scene.json#b #2')).main, 'scene.b_2.ps.json');
});

test('one effect may use a texture from anywhere among the files', async () => {
  const files = { 'a/embers.xml': EMBERS.replace('star.bmp', '../b/star.bmp'), 'b/star.bmp': LONE['star.bmp'] };
  assert.deepEqual((await lint(files, { paths: ['a/embers.xml'] })).findings, []);
  assert.deepEqual([...(await resolve(files, 'a/embers.xml')).files.keys()].sort(), ['embers.ps.json', 'star.png']);
});

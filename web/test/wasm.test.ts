/** The module itself: its runs, its files in memory, and what it survives. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { MemoryFiles } from '../src/memory-files.js';
import { decodeName, encodeName } from '../src/names.js';
import { systemError, type System } from '../src/system.js';
import { execute, run, type Host, type Tool } from '../src/wasm.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function testCase(path: string): Buffer {
  return fs.readFileSync(new URL(`../../tests/cases/${path}`, import.meta.url));
}

const EFFECT = testCase('megaglest/unit.xml').toString();
const TEXTURE = testCase('megaglest/spark.bmp');

function filesWith(effect: string, name = 'a.xml'): Map<string, Uint8Array> {
  return new Map<string, Uint8Array>([[name, encoder.encode(effect)], ['spark.bmp', TEXTURE]]);
}

async function runText(tool: Tool, args: string[], host: Host): Promise<{ status: number; text: string }> {
  const { status, stdout, stderr } = await run(tool, args, host);
  return { status, text: decoder.decode(stdout) + decoder.decode(stderr) };
}

/** Checks a sound effect on a system with some of its parts replaced, and gives the exit code and standard error. */
async function lintOn(change: (system: System) => void): Promise<[number, string]> {
  let errors = '';
  const system: System = {
    files: new MemoryFiles(filesWith(EFFECT), '/work'),
    environment: {},
    isWindows: false,
    expandWildcards: () => [],
    read: () => 0,
    write: (stream, bytes) => void (errors += stream === 2 ? decoder.decode(bytes) : ''),
    isTerminal: () => false,
  };
  change(system);
  return [await execute('pslint', ['a.xml'], system), errors];
}

test('each tool is in the module', async () => {
  for (const tool of ['pslint', 'psconv', 'psdump', 'psedit', 'psview'] as const) {
    assert.match((await runText(tool, ['--version'], { files: new Map() })).text, new RegExp(`^${tool} \\(pskit\\)`));
  }
});

test('a run leaves nothing to the next, even one that ends in exit()', async () => {
  const files = filesWith(EFFECT.replace('0.8', '0,8'));
  const first = await runText('pslint', ['.'], { files });
  assert.equal(first.status, 1);
  assert.equal((await runText('pslint', ['--no-such-flag'], { files })).status, 2);
  const fixed = await run('pslint', ['--fix', '.'], { files });
  assert.deepEqual(fixed.written, new Map([['a.xml', encoder.encode(EFFECT)]]));
  assert.deepEqual(await runText('pslint', ['.'], { files }), first);
});

test('standard input is read to its end', async () => {
  const padding = `<!--${' '.repeat(100_000)}-->\n`;
  const stdin = encoder.encode(EFFECT.replace('0.8', '0,8') + padding);
  const { stdout } = await run('pslint', ['--fix', '-'], { files: filesWith(EFFECT), stdin });
  assert.equal(decoder.decode(stdout), EFFECT + padding);
});

test('a file that no tool looks at is never loaded', async () => {
  const files = filesWith(EFFECT).set('music.ogg', new Uint8Array());
  const loaded: string[] = [];
  const get = (path: string): Uint8Array | undefined => (loaded.push(path), files.get(path));
  assert.equal((await run('pslint', ['.'], { files: { keys: () => files.keys(), get } })).status, 0);
  assert.deepEqual(loaded.sort(), ['a.xml', 'spark.bmp']);
});

test('libpng can jump out of a damaged image', async () => {
  const files = filesWith(EFFECT);
  const png = (await run('psview', ['a.xml', '-o', 'a.png'], { files })).written.get('a.png');
  assert.ok(png);
  files.set('spark.bmp', png.fill(0xff, 100, 200));
  assert.match((await runText('psview', ['a.xml', '-o', 'b.png'], { files })).text, /it is damaged/);
});

test('deep nesting is a finding, and no crash', async () => {
  const texts = {
    'a.xml': `<particle-system>${'<a>'.repeat(20_000)}`,
    'a.json': `{"psjson": 2, "a": ${'['.repeat(2_000)}${']'.repeat(2_000)}}`,
  };
  for (const [name, text] of Object.entries(texts)) {
    assert.equal((await run('pslint', [name], { files: filesWith(text, name) })).status, 1, name);
  }
});

test('running out of stack ends that run alone, and closes its files', async () => {
  const recurse = (): number => 1 + recurse();
  let closed = 0;
  const [status, errors] = await lintOn(({ files }) => {
    files.open = (path) => ({ status: files.status(path, true), read: recurse, close: () => void closed++ });
  });
  assert.deepEqual([status, closed], [2, 1]);
  assert.match(errors, /^pslint: stopped by an internal error: RangeError/);
  assert.equal((await lintOn(() => undefined))[0], 0);
});

test("a system's error reads as it does on Linux", async () => {
  const [status, errors] = await lintOn(({ files }) => {
    files.open = () => {
      throw systemError('EIO');
    };
  });
  assert.equal(status, 2);
  assert.match(errors, /a\.xml.*Input\/output error/);
});

test('a letter beyond ASCII is named as the unknown option', async () => {
  assert.match((await runText('pslint', ['.', '-é'], { files: new Map() })).text, /^pslint: there is no option -é\n/);
});

test('a path in memory means what it does on Linux', () => {
  const files = new MemoryFiles(new Map([['a/b.txt', new Uint8Array(3)]]), '/mod');
  assert.equal(files.resolve('a/../a//./b.txt'), '/mod/a/b.txt');
  assert.equal(files.resolve('../../..'), '/');
  assert.throws(() => files.status('none/../a'), { code: 'ENOENT' });
  assert.throws(() => files.status('a/b.txt/'), { code: 'ENOTDIR' });
  assert.throws(() => files.write('a', new Uint8Array()), { code: 'EISDIR' });
  assert.throws(() => files.update('a/b.txt', new Uint8Array(2), new Uint8Array()), { code: 'ESTALE' });
  for (const path of ['new/c', '../module/d', 'gone']) files.write(path, new Uint8Array());
  files.remove('gone');
  assert.deepEqual([...files.written.keys()], ['new/c', '/module/d']);
});

test('a name that is not UTF-8 comes back whole', () => {
  const bytes = Uint8Array.of(0xe9, ...encoder.encode('\ufeffé💀'), 0xf0, 0x9f);
  assert.equal(decodeName(bytes), '\udce9\ufeffé💀\udcf0\udc9f');
  assert.deepEqual(encodeName(decodeName(bytes)), bytes);
});

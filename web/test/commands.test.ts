/** The commands on a real disk, and with real pipes and terminals. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { commandPath, EFFECT, folderWith, runCommand, runProgram, WITH_COMMA, type Run } from './command-support.js';

const LINT = ['pslint', '--no-assets'];
/** Their findings are far more than a pipe holds. */
const MANY = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`${'x'.repeat(200)}${i}.xml`, WITH_COMMA]));

/** Runs a script in which $PSLINT and $PSCONV are the commands. */
function shell(folder: string, script: string, environment: Record<string, string> = {}): Run {
  const env = { PATH: process.env.PATH, PSLINT: commandPath('pslint'), PSCONV: commandPath('psconv'), ...environment };

  return runProgram(folder, 'bash', ['--norc', '-c', script], { env });
}

function read(folder: string, name: string): string {
  return fs.readFileSync(path.join(folder, name), 'utf8');
}

test('a path is shown as it was given, and decides the exit code', () => {
  const folder = folderWith({ 'good.xml': EFFECT, 'a/огонь 1.xml': WITH_COMMA, 'b/other': '' });

  assert.equal(runCommand(folder, [...LINT, 'good.xml']).status, 0);
  for (const given of ['../a/огонь 1.xml', path.join(folder, 'a/огонь 1.xml')]) {
    const { status, stdout } = runCommand(path.join(folder, 'b'), [...LINT, given]);

    assert.equal(status, 1);
    assert.ok(stdout.startsWith(`${given}:`), stdout);
  }
  const missing = runCommand(folder, [...LINT, 'missing.xml']);

  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /missing\.xml: No such file or directory/);
});

test('a name that is not UTF-8 is found and fixed', { skip: process.platform !== 'linux' }, () => {
  const folder = folderWith({ 'a.xml': WITH_COMMA });
  const { stdout } = shell(folder, `name=$'\\xe9.xml'; mv a.xml $name; $PSLINT --no-assets --fix $name >&2; cat $name`);

  assert.equal(stdout, EFFECT);
});

test('a link does not bring in a file from beyond the boundary', () => {
  const folder = folderWith({ 'mod/a.xml': EFFECT, 'private/spark.bmp': 'secret' });

  fs.symlinkSync('../private/spark.bmp', path.join(folder, 'mod/spark.bmp'));
  assert.match(runCommand(folder, ['psconv', 'mod/a.xml', '-o', 'out/a.ps.json']).stderr, /--root/);
  assert.ok(!fs.existsSync(path.join(folder, 'out/spark.bmp')));
});

test('a named pipe is refused, and not waited on', () => {
  const { status, stderr } = shell(folderWith(), 'mkfifo a.xml; $PSLINT a.xml');

  assert.equal(status, 2);
  assert.match(stderr, /Not a regular file/);
});

test('standard input may come late and in parts', () => {
  const folder = folderWith({ 'a.xml': WITH_COMMA });
  const { stdout } = shell(folder, '(head -c 99 a.xml; sleep 0.4; tail -c +100 a.xml) | $PSLINT --no-assets --fix -');

  assert.equal(stdout, EFFECT);
});

test('much output goes whole through a slow pipe, and stops quietly at a closed one', () => {
  const folder = folderWith(MANY);
  // Node's own stream makes the pipe non-blocking, for every program that shares it.
  const slow = shell(folder, `node --import 'data:text/javascript,process.stdout' $PSLINT --no-assets -fjson . |
    (sleep 0.7; cat)`);
  const closed = shell(folder, '$PSLINT --no-assets -fjson . | head -c 1; exit ${PIPESTATUS[0]}');

  assert.equal((JSON.parse(slow.stdout) as { errors: number }).errors, Object.keys(MANY).length);
  assert.deepEqual(closed, { status: 2, stdout: '{', stderr: '' });
});

test('colour is for a terminal alone', { skip: process.platform !== 'linux' }, () => {
  const folder = folderWith({ 'a.xml': WITH_COMMA });
  const onTerminal = 'script -qc "$PSLINT --no-assets a.xml" /dev/null';

  assert.ok(shell(folder, onTerminal).stdout.includes('\x1b['));
  assert.match(shell(folder, onTerminal, { NO_COLOR: '1' }).stdout, /^a\.xml:\d+:\d+: error/);
  assert.match(shell(folder, '$PSLINT --no-assets a.xml').stdout, /^a\.xml:\d+:\d+: error/);
});

test('a fix keeps the mode of a file, and reaches all of its names', () => {
  const folder = folderWith({ 'a.xml': WITH_COMMA, 'b.xml': WITH_COMMA });

  fs.chmodSync(path.join(folder, 'a.xml'), 0o751);
  fs.linkSync(path.join(folder, 'b.xml'), path.join(folder, 'b.copy'));
  assert.equal(runCommand(folder, [...LINT, '--fix', 'a.xml', 'b.xml']).status, 0);
  assert.equal(fs.statSync(path.join(folder, 'a.xml')).mode & 0o7777, 0o751);
  assert.deepEqual(fs.readdirSync(folder).map((name) => read(folder, name)), [EFFECT, EFFECT, EFFECT]);
});

test('a write that fails leaves the old file, and no other', () => {
  const text = `${WITH_COMMA}<!--${' '.repeat(4096)}-->\n`;
  const folder = folderWith({ 'a.xml': text });
  const { status, stderr } = shell(folder, 'ulimit -f 2; $PSLINT --no-assets --fix a.xml');

  assert.equal(status, 2);
  assert.match(stderr, /File too large/);
  assert.deepEqual(fs.readdirSync(folder).map((name) => read(folder, name)), [text]);
});

test('an output takes the place of a link, and makes its folders', () => {
  const folder = folderWith({ 'a.xml': EFFECT, 'precious': 'old' });

  fs.symlinkSync('precious', path.join(folder, 'a.txt'));
  for (const output of ['a.txt', 'new/deep/a.txt']) {
    assert.equal(runCommand(folder, ['psconv', 'a.xml', '--no-copy-assets', '--force', '-o', output]).status, 0);
    assert.match(read(folder, output), /spark\.bmp/);
  }
  assert.equal(read(folder, 'precious'), 'old');
});

test('the language server answers while its input is open, and a signal ends it', { timeout: 60_000 }, async (t) => {
  const file = path.join(folderWith(), 'a.xml');
  const server = spawn(process.execPath, [commandPath('pslint'), '--server']);
  const textDocument = { uri: pathToFileURL(file).href, languageId: 'xml', version: 1, text: WITH_COMMA };
  let answers = '';

  async function ask(message: object, expected: string): Promise<void> {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });

    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    while (!answers.includes(expected)) await once(server.stdout, 'data');
  }

  t.after(() => server.kill());
  server.stdout.on('data', (part: Buffer) => (answers += part.toString()));
  await ask({ id: 1, method: 'initialize', params: { capabilities: {} } }, 'hoverProvider');
  await ask({ method: 'textDocument/didOpen', params: { textDocument } }, 'invalid-number');
  server.kill('SIGINT');
  assert.deepEqual(await once(server, 'exit'), [null, 'SIGINT']);
});

test('a lack of memory is said, as the native tools say it', () => {
  const folder = folderWith({ 'a.xml': `<particle-system>${'<a b="1"/>'.repeat(90_000)}</particle-system>` });
  const args = ['--wasm-max-mem-pages=280', commandPath('pslint'), 'a.xml'];
  const { status, stderr } = runProgram(folder, process.execPath, args);

  assert.deepEqual([status, stderr], [2, 'pslint: there is not enough memory\n']);
});

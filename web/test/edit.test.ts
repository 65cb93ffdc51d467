/** psedit's changes to several files, on a real disk. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { EFFECT, folderWith, runCommand } from './command-support.js';

const UNTIDY = EFFECT.replace('\t<size ', '<size ');
const FILES = { 'a.xml': UNTIDY, 'b.xml': UNTIDY };

/** Makes Node kill itself as it is about to rename a second file. */
const KILLER = `
  import fs from 'node:fs';
  const rename = fs.renameSync;
  let count = 0;
  fs.renameSync = (...paths) => (++count === 2 ? process.kill(process.pid, 'SIGKILL') : rename(...paths));`;

function contents(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder);

  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

test('an edit keeps modes, and leaves nothing behind', () => {
  const folder = folderWith(FILES);

  fs.chmodSync(path.join(folder, 'a.xml'), 0o640);
  assert.equal(runCommand(folder, ['psedit', 'format', '.']).status, 0);
  assert.deepEqual(contents(folder), { 'a.xml': EFFECT, 'b.xml': EFFECT });
  assert.equal(fs.statSync(path.join(folder, 'a.xml')).mode & 0o777, 0o640);
});

test('the next edit undoes one that was killed', () => {
  const folder = folderWith(FILES);
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(KILLER)}` };

  assert.equal(runCommand(folder, ['psedit', 'format', '.'], { env }).status, null);
  assert.deepEqual([contents(folder)['a.xml'], contents(folder)['b.xml']], [EFFECT, UNTIDY]);
  assert.match(runCommand(folder, ['psedit', 'format', 'b.xml']).stderr, /has now been undone/);
  assert.deepEqual(contents(folder), { 'a.xml': UNTIDY, 'b.xml': EFFECT });
});

test('a move does not replace a link that leads nowhere', () => {
  const folder = folderWith({ 'a.xml': EFFECT });

  fs.symlinkSync('gone.xml', path.join(folder, 'b.xml'));
  const { status, stderr } = runCommand(folder, ['psedit', 'move', 'a.xml', 'b.xml']);
  assert.equal(status, 2);
  assert.match(stderr, /b\.xml is there already/);
  assert.equal(fs.readlinkSync(path.join(folder, 'b.xml')), 'gone.xml');
});

test('an edit says when it parts a file from its hard links', () => {
  const folder = folderWith(FILES);

  fs.linkSync(path.join(folder, 'a.xml'), path.join(folder, 'a.bak'));
  assert.match(runCommand(folder, ['psedit', 'format', 'a.xml']).stderr, /hard link/);
  assert.doesNotMatch(runCommand(folder, ['psedit', 'format', 'b.xml']).stderr, /hard link/);
});

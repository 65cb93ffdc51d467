// The editor's text: the bytes that an edit leaves alone, and where a finding's column is.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { ChangeSet, type ChangeSpec } from '@codemirror/state';

import { newest } from '../site/effect/newest.js';
import { decode, encode, positionOf, whyNotText } from '../site/effect/text.js';
import { valueText } from '../site/effect/values.js';

/** Each character of `text` is one byte. */
function bytesOf(text: string): Uint8Array {
  return Buffer.from(text, 'latin1');
}

const EDITS: [name: string, before: string, edit: ChangeSpec, after: string][] = [
  ['a BOM', '\xef\xbb\xbfab', { from: 0, insert: 'x' }, '\xef\xbb\xbfxab'],
  ['a second BOM', '\xef\xbb\xbf\xef\xbb\xbfa', { from: 2, insert: 'x' }, '\xef\xbb\xbf\xef\xbb\xbfax'],
  ['CRLF, which a new line gets too', 'a\r\nb\r\n', { from: 1, insert: '\nx' }, 'a\r\nx\r\nb\r\n'],
  ['CR alone', 'a\rb', { from: 3, insert: '\n' }, 'a\rb\r'],
  ['mixed line ends', 'a\r\nb\nc\r\nd\re', { from: 0, insert: 'x\n' }, 'x\r\na\r\nb\nc\r\nd\re'],
  ['an odd line end after the edit', 'a\nb\r\nc\n', { from: 3, insert: 'x' }, 'a\nbx\r\nc\n'],
  ['the line end next to a deleted one', 'a\r\n\nb\n', { from: 1, to: 2 }, 'a\nb\n'],
  ['Latin-1', 'gr\xfc\xdf \xb0 1', { from: 7, to: 8, insert: '2' }, 'gr\xfc\xdf \xb0 2'],
  ['broken UTF-8 beside good', '\xed\xa0\x80\xf0\x9f\x92\x80\xc0\x80\xe2\x82', { from: 0, insert: 'é' },
    '\xc3\xa9\xed\xa0\x80\xf0\x9f\x92\x80\xc0\x80\xe2\x82'],
];

for (const [name, before, edit, after] of EDITS) {
  test(`an edit keeps ${name}`, () => {
    const file = decode(bytesOf(before));
    const changes = ChangeSet.of(edit, file.doc.length);
    assert.equal(Buffer.from(encode(file, changes.apply(file.doc), changes)).toString('latin1'), after);
  });
}

test('a column is a character, as pslint counts them', () => {
  const { doc } = decode(Buffer.from('\ufeffa\r\n💀é\tb'));
  assert.deepEqual([1, 2, 3, 4, 5, 99].map((column) => positionOf(doc, { line: 2, column })), [2, 4, 5, 6, 7, 7]);
  assert.equal(positionOf(doc, { line: 1, column: 1 }), 0);
  assert.equal(positionOf(doc, { line: 9, column: 1 }), doc.length);
  assert.equal(positionOf(decode(bytesOf('\xe4\xb0x')).doc, { line: 1, column: 2 }), 2);
});

test('what is not text is named', () => {
  assert.match(whyNotText(bytesOf('bplist00\xd1')) ?? '', /binary plist/);
  assert.match(whyNotText(Buffer.from('\ufeff<a/>', 'utf16le')) ?? '', /UTF-16/);
  assert.match(whyNotText(Buffer.from('<a/>', 'utf16le')) ?? '', /not UTF-8/);
  assert.equal(whyNotText(bytesOf('<!-- \xe4 -->')), undefined);
});

test('requests that come during a job make one more run, and mark that job as stale', async () => {
  const staleness: boolean[] = [];
  const work = newest(async (isStale) => {
    await Promise.resolve();
    staleness.push(isStale());
  });
  for (let count = 0; count < 5; count++) work.request();
  await new Promise(setImmediate);
  assert.deepEqual(staleness, [true, false]);
});

test('a value of one has its unit in the singular', () => {
  const textOf = (value: number, unit: string): string => valueText({ name: '', group: '', help: '', unit }, value);

  assert.deepEqual(['particles', 'units/s', 's', '/s'].map((unit) => textOf(1, unit)),
    ['1 particle', '1 unit/s', '1 s', '1 /s']);
  assert.equal(textOf(2, 'particles'), '2 particles');
});

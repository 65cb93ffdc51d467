/** What the commands do only on Windows, as far as any system can run it. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { disk } from '../src/commands/disk.js';
import { fromWindowsPath, isWindowsName } from '../src/commands/platform.js';
import { expandWildcards } from '../src/commands/wildcards.js';
import { folderWith } from './command-support.js';

test('a path that Windows resolves gets slashes and a capital drive', () => {
  const forms = {
    'c:\\Mods\\a.xml': 'C:/Mods/a.xml',
    'C:\\': 'C:/',
    '\\\\?\\d:\\Mods': 'D:/Mods',
    '\\\\server\\share': '//server/share/',
    '\\\\server\\share\\fx\\a.xml': '//server/share/fx/a.xml',
    '\\\\?\\UNC\\server\\share\\fx': '//server/share/fx',
  };

  assert.deepEqual(Object.keys(forms).map(fromWindowsPath), Object.values(forms));
});

test('only a drive may have a colon', () => {
  const names = ['C:/a b/[c].xml', '//server/share/a', 'C:/a.xml:hidden', 'a|b', 'a?', 'a"'];

  assert.deepEqual(names.filter(isWindowsName), names.slice(0, 2));
});

test('wildcards ignore case, pass over hidden names, and take brackets as they are', () => {
  const names = ['Огонь[1].xml', 'огонь1.xml', '.hidden[1].xml', '🔥.xml', 'a.json', 'fx/b.xml', 'fy/b.xml', 'fz'];
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, ''])));
  const cases = {
    '*[1].xml': ['Огонь[1].xml'],
    'ОГ*.XML': ['Огонь[1].xml', 'огонь1.xml'],
    '?.xml': ['🔥.xml'],
    '.h*': ['.hidden[1].xml'],
    '*.jso': [],
    'f?/b.xml': ['fx/b.xml', 'fy/b.xml'],
    '*/*.xml': ['fx/b.xml', 'fy/b.xml'],
    'f*/': ['fx', 'fy'],
    'missing/*': [],
  };

  for (const [pattern, expected] of Object.entries(cases)) {
    assert.deepEqual(expandWildcards(disk, `${folder}/${pattern}`), expected.map((name) => `${folder}/${name}`));
  }
});

// Every example in the package's manual is type-checked, and those that need no screen are run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import ts from 'typescript';

const root = path.resolve(import.meta.dirname, '../..');
const web = path.join(root, 'web');
const built = path.join(root, 'build-web/package');

const manual = fs.readFileSync(path.join(web, 'README.md'), 'utf8');
const blocks = [...manual.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, text = '']) => ({ language, text }));
/** A block of text after a script is what it prints. */
const scripts = blocks.flatMap(({ language, text }, index) => {
  const next = blocks[index + 1];
  const prints = next?.language === 'text' ? next.text : undefined;
  return language === 'js' ? [{ name: `example-${index}.mjs`, text, prints }] : [];
});

/** What the manual takes the reader to have. */
const GIVEN = `
declare const scene: import('three').Scene;
declare const app: import('pixi.js').Application;
declare const seconds: number;
`;

const project = fs.mkdtempSync(path.join(os.tmpdir(), 'pskit-manual-'));
after(() => fs.rmSync(project, { recursive: true }));
fs.cpSync(path.join(root, 'examples/glest'), path.join(project, 'effects'), { recursive: true });
fs.mkdirSync(path.join(project, 'node_modules'));
fs.symlinkSync(built, path.join(project, 'node_modules/pskit'));
for (const name of ['three', 'pixi.js', '@types']) {
  fs.symlinkSync(path.join(web, 'node_modules', name), path.join(project, 'node_modules', name));
}
fs.writeFileSync(path.join(project, 'given.d.ts'), GIVEN);
for (const { name, text } of scripts) fs.writeFileSync(path.join(project, name), text);

function node(...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8', stdio: 'pipe' });
}

test('the manual has only kinds of block that are tested', () => {
  assert.deepEqual(new Set(blocks.map(({ language }) => language)), new Set(['sh', 'js', 'text']));
});

test('the commands succeed, and the scripts print what the manual says', () => {
  const commands = blocks.filter(({ language }) => language === 'sh');
  for (const line of commands.flatMap(({ text }) => text.trim().split('\n'))) {
    const [npx, command, ...args] = line.split(' ');
    assert.equal(npx, 'npx');
    node(path.join(built, `dist/${command}.js`), ...args);
  }
  for (const { name, text, prints } of scripts.filter(({ text }) => !/'pskit\/(three|pixi)'/.test(text))) {
    const printed = node(name);
    if (prints === undefined) assert.notEqual(printed, '', text);
    else assert.equal(printed, prints, text);
  }
});

test('the scripts have no type errors', () => {
  const names = ['given.d.ts', ...scripts.map(({ name }) => name)].map((name) => path.join(project, name));
  const program = ts.createProgram(names, {
    allowJs: true,
    checkJs: true,
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    types: ['node'],
    typeRoots: [path.join(web, 'node_modules/@types')],
    paths: { pskit: [path.join(web, 'src/index.ts')], 'pskit/*': [path.join(web, 'src/*.ts')] },
  });
  const errors = names.flatMap((name) => {
    const source = program.getSourceFile(name);
    assert.ok(source, name);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  });
  assert.deepEqual(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')), []);
});

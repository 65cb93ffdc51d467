/** The tarball, installed in an empty folder with no network. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { before, test } from 'node:test';
import { folderWith, ROOT, runProgram, WITH_COMMA } from './command-support.js';

const VERSION = /^ *version: '(.+)'/m.exec(fs.readFileSync(path.join(ROOT, 'meson.build'), 'utf8'))?.[1];
const TARBALL = path.join(ROOT, `build-web/pskit-${VERSION}.tgz`);
const TOOLS = path.join(ROOT, 'web/node_modules');

const CONSUMER = `
import { convert, lint, type Finding } from 'pskit';
import { parseEffect, Player } from 'pskit/player';

const files = { 'a.xml': ${JSON.stringify(WITH_COMMA)} };
const findings: Finding[] = (await lint(files)).findings;
const { fixedFiles } = await lint(files, { fix: true });
const converted = await convert(fixedFiles ?? {}, { to: 'psjson', resolve: true });
const player = new Player(await parseEffect(converted.files.get('a.ps.json') ?? ''));

player.step(0.5);
console.log(findings.some(({ rule }) => rule === 'invalid-number'), player.emitters[0].count > 0);
// @ts-expect-error The types are not "any".
export const wrong = () => player.step('1');
`;

const RENDERERS = `
import { Container } from 'pixi.js';
import { Object3D } from 'three';
import { ParticleEffect as Flat } from 'pskit/pixi';
import { ParticleEffect as Solid } from 'pskit/three';

const flat: Container = Flat.prototype;
const solid: Object3D = Solid.prototype;

console.log(flat instanceof Container, solid instanceof Object3D);
// @ts-expect-error The types are not "any".
export const wrong = () => Flat.prototype.update('1');
`;

const folder = folderWith({ 'package.json': '{ "type": "module" }', 'a.xml': WITH_COMMA });

function succeed(program: string, ...args: string[]): string {
  const { status, stdout, stderr } = runProgram(folder, program, args);

  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function command(name: string, ...args: string[]): string {
  return succeed(path.join(folder, 'node_modules/.bin', name), ...args);
}

/** Checks a program's types, with none of Node's, and runs it. */
function compileAndRun(source: string, ...flags: string[]): string {
  fs.writeFileSync(path.join(folder, 'main.ts'), source);
  succeed(path.join(TOOLS, '.bin/tsc'), 'main.ts', '--strict', '--module', 'nodenext', '--target', 'es2022', ...flags);
  // PixiJS reads `navigator` as it loads, which Node 20 lacks.
  return succeed(process.execPath, '--import', 'data:text/javascript,globalThis.navigator ||= {}', 'main.js');
}

before(() => {
  succeed('npm', 'install', '--offline', '--no-audit', '--cache=.npm', TARBALL);
});

test('it needs no other package, and has its manual and the licences of what is linked in', () => {
  const installed = fs.readdirSync(path.join(folder, 'node_modules')).filter((name) => !name.startsWith('.'));
  const licences = ['emscripten', 'jansson', 'libxml2', 'zlib'].map((name) => `licences/${name}.txt`);

  assert.deepEqual(installed, ['pskit']);
  for (const name of ['README.md', 'LICENSE', ...licences]) {
    assert.ok(fs.existsSync(path.join(folder, 'node_modules/pskit', name)), name);
  }
});

test('each command runs', () => {
  fs.copyFileSync(path.join(ROOT, 'tests/cases/megaglest/spark.bmp'), path.join(folder, 'spark.bmp'));
  assert.equal(command('pslint', '--version'), `pslint (pskit) ${VERSION}\n`);
  command('pslint', '--fix', 'a.xml');
  command('psconv', 'a.xml', '-o', 'out/a.ps.json');
  assert.match(command('psdump', 'out/a.ps.json'), /spark\.bmp/);
  command('psedit', 'set', 'size=7', 'a.xml');
  assert.match(fs.readFileSync(path.join(folder, 'a.xml'), 'utf8'), /<size value="7"/);
  command('psview', 'a.xml', '-o', 'a.png');
  assert.equal(fs.readFileSync(path.join(folder, 'a.png'), 'latin1').slice(1, 4), 'PNG');
});

test('the functions and the player work, and have types', () => {
  assert.equal(compileAndRun(CONSUMER, '--skipDefaultLibCheck'), 'true true\n');
});

test("the renderers extend the user's own PixiJS and three.js", () => {
  fs.mkdirSync(path.join(folder, 'node_modules/@types'));
  for (const name of ['pixi.js', 'three', '@types/three']) {
    fs.symlinkSync(path.join(TOOLS, name), path.join(folder, 'node_modules', name));
  }
  assert.equal(compileAndRun(RENDERERS, '--skipLibCheck'), 'true true\n');
});

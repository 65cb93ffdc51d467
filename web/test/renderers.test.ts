// pskit/three and pskit/pixi in Chromium, against psview's pictures of the same effects.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import esbuild from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { FLAT, MODEL, OTHERS, writeAssets } from './renderers/effects.js';
import type { checks } from './renderers/page.js';
import { launchBrowser } from './site.js';

type Checks = typeof checks;

const root = path.resolve(import.meta.dirname, '../..');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pskit-renderers-'));
const served = path.join(folder, 'served');
const complaints: string[] = [];
const FRAME = 10;
/** psview takes the nearest texel and rounds once, so a share of the ink always differs, mostly at edges. */
const MOST_WRONG_INK = 0.06;
/** psview also smooths the edges of a model, and does not filter where its texture repeats. */
const MOST_WRONG_INK_OF_MODEL = 0.15;
let browser: Browser;
let page: Page;

const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b);

function runTool(name: string, ...args: string[]): void {
  execFileSync(path.join(root, 'build-test/tools', name), args, { cwd: folder, stdio: 'pipe' });
}

function check<Name extends keyof Checks>(name: Name, ...args: Parameters<Checks[Name]>): ReturnType<Checks[Name]> {
  const call = `import('./page.js').then(({ checks }) => checks.${name}(...${JSON.stringify(args)}))`;
  return page.evaluate(call) as ReturnType<Checks[Name]>;
}

function assertAt(seen: { x: number; y: number }, x: number, y: number): void {
  assert.ok(Math.hypot(seen.x - x, seen.y - y) < 1, `it is at ${seen.x}, ${seen.y}, not at ${x}, ${y}`);
}

/** Copies a resolved effect, with other values under "drawing". */
function derive(from: string, to: string, drawing: object): void {
  const effect = JSON.parse(fs.readFileSync(path.join(served, `${from}.ps.json`), 'utf8')) as { drawing: object };
  const changed = { ...effect, psjson: 3, drawing: { ...effect.drawing, ...drawing } };
  fs.writeFileSync(path.join(served, `${to}.ps.json`), JSON.stringify(changed));
}

function writeEffects(): void {
  writeAssets(folder, root);
  for (const [name, effect] of Object.entries({ ...FLAT, ...OTHERS, model: MODEL })) {
    fs.writeFileSync(path.join(folder, `${name}.ps.json`), JSON.stringify({ psjson: 3, ...effect }));
    runTool('psconv', `${name}.ps.json`, '--to', 'json', '--resolve', '-o', `served/${name}.ps.json`);
  }
  const star = fs.readFileSync(path.join(root, 'examples/psjson/star.png'));
  fs.copyFileSync(path.join(root, 'examples/glest/star.bmp'), path.join(served, 'star.bmp'));
  derive('alpha', 'embedded', { texture: null, texture_data: gzipSync(star).toString('base64') });
  derive('alpha', 'luminance', { texture: 'star.bmp', luminance: true });
  derive('alpha', 'lost', { texture: 'gone.png', model: 'gone.glb' });
  derive('alpha', 'damaged', { texture: 'alpha.ps.json', model: 'star.bmp' });
}

async function assertLikePsview(renderer: 'three' | 'pixi', name: string, drawCalls: number): Promise<void> {
  const view = ['--size', '96', '--background', '#405060', '--camera', renderer === 'three' ? '30' : '0'];
  runTool('psview', '--sheet', `served/${name}.ps.json`, ...view, '-o', `served/${name}-sheet.png`);
  const { expected, wrong, draws } = await check('compare', renderer, name, FRAME);
  const share = sum(wrong.ink) / sum(expected.ink);

  assert.ok(sum(expected.ink) > 10_000, 'psview shows too little to compare');
  assert.ok(share < (name === 'model' ? MOST_WRONG_INK_OF_MODEL : MOST_WRONG_INK), `${share} of the ink differs`);
  assert.equal(draws, drawCalls);
}

before(async () => {
  writeEffects();
  await esbuild.build({
    entryPoints: [path.join(root, 'web/test/renderers/page.ts')],
    outdir: served,
    bundle: true,
    format: 'esm',
  });
  fs.copyFileSync(path.join(root, 'build-web/wasm/player.wasm'), path.join(served, 'player.wasm'));
  fs.writeFileSync(path.join(served, 'index.html'), '<!doctype html><link rel="icon" href="data:,">');

  browser = await launchBrowser();
  page = await browser.newPage();
  page.on('console', (message) => {
    if (/THREE|PixiJS|GL_INVALID|WebGL:|pskit/.test(message.text())) complaints.push(message.text());
  });
  await page.route('**/*', (route) => {
    const file = path.join(served, new URL(route.request().url()).pathname);
    return route.fulfill(fs.existsSync(file) ? { path: file } : { status: 404 });
  });
  await page.goto('http://localhost/index.html');
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

test('three draws a model along its heading, under its particles', () => assertLikePsview('three', 'model', 2));

test('three clones an effect, which keeps its texture and has no bounds', async () => {
  const { original, cloned, ...rest } = await check('clone', 'marker.ps.json');
  assertAt(cloned, -20, 10);
  assert.deepEqual(cloned, original);
  assert.deepEqual(rest, { hasBounds: false, extraChildren: 0, freed: [0, 1] });
});

for (const renderer of ['three', 'pixi'] as const) {
  for (const name of [...Object.keys(FLAT), 'embedded', 'luminance']) {
    test(`${renderer} draws ${name} as psview does`, () => assertLikePsview(renderer, name, name === 'order' ? 3 : 1));
  }

  test(`${renderer} places, moves, restarts, colours, scales and stops an effect`, async () => {
    const { placed, moved, restarted, scaled, stopped } = await check('move', renderer, 'marker.ps.json');
    const area = 16 * 16;

    assertAt(placed, -20, 10);
    assert.deepEqual(placed.ink, [area * (0xff - 0x40), area * 0x50, area * 0x60]);
    assert.deepEqual(moved, placed);
    assertAt(restarted, 20, -10);
    assert.deepEqual(restarted.ink, [0, 0, area * (0xe0 - 0x60)]);
    assertAt(scaled, 20, -10);
    assert.equal(sum(scaled.ink), 4 * sum(restarted.ink));
    assert.equal(sum(stopped.ink), 0);
    assert.ok(stopped.isDone);
  });

  test(`${renderer} keeps the place and the ground of an effect that grows from nothing`, async () => {
    // The ground is the world's in three.js, and where the effect starts in PixiJS.
    const height = renderer === 'three' ? 0 : -30;
    assertAt(await check('drop', renderer, 'falling.ps.json', height), 20, -height);
  });

  test(`${renderer} shows a splash where its projectile was aimed`, async () => {
    const splash = await check('shoot', renderer, 'shot.ps.json');
    assert.ok(splash.hasArrived);
    assertAt(splash, 30, -20);
  });

  test(`${renderer} shares a texture, and frees it with its last user`, async () => {
    assert.deepEqual(await check('share', renderer, 'alpha.ps.json'), [1, 0, 0, -1]);
  });

  test(`${renderer} does not stop a game's loop at a time below 0, or once the effect is freed`, async () => {
    assert.deepEqual(await check('loop', renderer, 'marker.ps.json'), [false, true, false]);
  });

  test(`${renderer} warns of a missing or damaged texture or model, and plays on`, async () => {
    const lost = await check('warn', renderer, 'lost.ps.json');
    const damaged = await check('warn', renderer, 'damaged.ps.json');

    assert.match(lost.warnings.join('\n'), /^A soft dot .*gone\.png: the server answered 404\.\nThe model .*gone\.glb/);
    assert.match(damaged.warnings.join('\n'), /ps\.json: it is not an image.*\nThe model .*star\.bmp is left out/);
    assert.ok(sum(lost.ink) > 10_000);
    assert.deepEqual(damaged.ink, lost.ink);
  });
}

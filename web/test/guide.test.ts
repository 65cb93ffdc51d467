// The program in the guide for a web game, bundled from the built package and run in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { launchBrowser } from './site.js';

const root = path.resolve(import.meta.dirname, '../..');
const dist = path.join(root, 'build-web/package/dist');
const guide = fs.readFileSync(path.join(root, 'docs/web-game.md'), 'utf8');
const PAGE = '<body style="margin: 0"><script type="module" src="game.js"></script>';

async function makeGame(folder: string): Promise<void> {
  execFileSync(process.execPath, [
    path.join(dist, 'psconv.js'), path.join(root, 'examples/cocos'), '--to=json', '--resolve', '-q', '-o', 'effects/',
  ], { cwd: folder });
  fs.copyFileSync(path.join(dist, 'player.wasm'), path.join(folder, 'player.wasm'));
  fs.writeFileSync(path.join(folder, 'index.html'), PAGE);
  await build({
    stdin: { contents: /```js\n(.*?)```/s.exec(guide)?.[1] ?? '', resolveDir: folder },
    alias: { 'pskit/pixi': path.join(dist, 'pixi.js') },
    nodePaths: [path.join(root, 'web/node_modules')],
    bundle: true,
    format: 'esm',
    outfile: path.join(folder, 'game.js'),
  });
}

test('the torch burns, and follows the pointer', async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pskit-guide-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  await makeGame(folder);
  const browser = await launchBrowser();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.route('**/*', (route) => route.fulfill({ path: folder + new URL(route.request().url()).pathname }));
  await page.goto('http://localhost/index.html');
  await page.locator('canvas').waitFor();

  const patch = (x: number, y: number): Promise<Buffer> => page.screenshot({ clip: { x, y, width: 8, height: 8 } });
  const isLit = async (x: number, y: number): Promise<boolean> => !(await patch(x, y)).equals(await patch(0,
                                                                                                                  290));
  const deadline = Date.now() + 30_000;

  while (!(await isLit(196, 190))) assert.ok(Date.now() < deadline, 'the torch is never drawn');
  assert.equal(await isLit(346, 240), false);
  await page.mouse.move(350, 250);
  while (!(await isLit(346, 240))) assert.ok(Date.now() < deadline, 'the torch does not follow');
  assert.deepEqual(errors, []);
});

// Loose files, as a new user brings them: one effect first, and its texture later.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { EFFECT, ROOT } from './command-support.js';
import { openPage, pickFile, pickFiles } from './page-support.js';

const GLOW = fs.readFileSync(path.join(ROOT, 'examples/glest/glow.bmp'));
const FROM_EDITOR = JSON.stringify({
  alpha: { start: 1, end: 0 }, speed: { start: 50, end: 50 }, lifetime: { min: 1, max: 1 },
  frequency: 0.1, maxParticles: 20, pos: { x: 0, y: 0 }, spawnType: 'point',
});

const page = await openPage({ hash: '#gallery', height: 200 });
const picker = page.getByLabel('Texture for effects that have none');

async function convertAll(target: string): Promise<string> {
  await page.getByLabel('Convert to').selectOption(target);
  const [zip] = await Promise.all([page.waitForEvent('download'), page.getByText('Download all as a zip').click()]);
  return Object.keys(unzipSync(fs.readFileSync(await zip.path()))).join(' ');
}

test('a lone effect opens at once, and its missing texture gets advice that fits the page', async () => {
  await pickFile(page, 'fire.xml', EFFECT.replace('spark.bmp', 'images/spark.bmp'));
  await page.locator('.cm-content').waitFor();
  await page.getByRole('link', { name: /All effects/ }).click();
  assert.match(await page.locator('.finding').innerText(), /drop that file on this page/);
});

test('a texture that comes later goes where it was missed', async () => {
  await pickFile(page, 'spark.bmp', GLOW);
  await page.getByText('Added images/spark.bmp to fire.xml.').waitFor();
  await page.getByText('Checked 1 effect: 0 errors, 0 warnings').waitFor();
});

test('the only image is the texture of a PixiJS effect that names none', async () => {
  await pickFiles(page, { 'flame.json': FROM_EDITOR, 'dot.bmp': GLOW });
  assert.match(await convertAll('psjson'), /dot\./);
  assert.equal(await picker.inputValue(), 'dot.bmp');
});

test('the user picks among images, and the gallery converts all', async () => {
  await pickFiles(page, { 'a.json': FROM_EDITOR, 'b.json': FROM_EDITOR, 'dot.bmp': GLOW, 'ring.bmp': GLOW });
  await picker.selectOption('ring.bmp');
  const names = await convertAll('psjson');
  for (const name of [/a\.ps\.json/, /b\.ps\.json/, /ring\./]) assert.match(names, name);
  assert.doesNotMatch(names, /dot\./);
});

test('a reload says why the files are gone', async () => {
  await page.reload();
  await page.getByRole('alert').getByText(/Open files-2\.zip again/).waitFor();
});

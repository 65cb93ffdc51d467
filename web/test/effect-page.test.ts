// The view of one effect, in Chromium: editing, fixes, downloads and conversion.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import type { Locator, Page } from 'playwright-core';
import { EFFECT, folderWith, NATIVE, ROOT, runProgram, skipWithout } from './command-support.js';
import { openFile, openPage, pickFolder, type TestFiles } from './page-support.js';

const PSCONV = path.join(NATIVE, 'psconv');

const example = (name: string): Buffer => fs.readFileSync(path.join(ROOT, 'examples/glest', name));
const TEXTURE = example('glow.bmp');
const HTML = '<img src=x onerror=alert(1)>';
/** The fault comes after a character of two UTF-16 units, in a file with a BOM and CRLF but for one line. */
const awkward = (size: string): string =>
  `\ufeff${EFFECT.replace(/<size value="[^"]*"/, `<!-- 💥é --> <size value="${size}"`).replaceAll('\n', '\r\n')}\n`;
const latin1 = (size: string): Buffer =>
  Buffer.from(EFFECT.replace(/<size value="[^"]*"/, `<!-- größe 5° --> <size value="${size}"`), 'latin1');
/** Its particles outlive the test, so the preview's count says which text it plays. */
const still = (count: number): string =>
  JSON.stringify({ psjson: 1, emission: { rate: 0, burst: count }, lifespan: { life: 1000 } });
const SCENE = [['Fire', 11], ['Smoke', 22]]
  .map(([name, rate]) => ({ type: 'ParticleSystem', name, particleData: { rate, life: 1 } }));
const BINARY_PLIST = Buffer.from('bplist00\xd1\x01\x02\\maxParticles\x10\x32\x08\x0b\x00\x00\xff', 'latin1');

const FILES: TestFiles = {
  'spark.bmp': TEXTURE,
  'awkward.xml': awkward('0,75'),
  'latin1.xml': latin1('0,75'),
  'two.xml': EFFECT.replace(/<(size|speed) value="[^"]*"/g, '<$1 value="1,5"'),
  'long.xml': awkward('0,75') + '\n'.repeat(100),
  'binary.plist': BINARY_PLIST,
  [`${HTML}.json`]: JSON.stringify({ psjson: 1, drawing: { texture: `${HTML}.png`, blend: HTML } }),
  'still.json': still(1),
  'scene.json': JSON.stringify(SCENE),
  ...Object.fromEntries(['campfire.xml', 'embers.xml', 'puff.bmp', 'star.bmp'].map((name) => [name, example(name)])),
};
const MOD: TestFiles = {
  'factions/f/units/u/u.xml': '<unit><skills><skill><type value="stop"/><name value="idle"/><particles value="true">' +
    '<particle-file path="glow.xml"/></particles></skill></skills></unit>',
  'factions/f/units/u/glow.xml': EFFECT,
  'factions/f/units/u/spark.bmp': TEXTURE,
};

async function pageWith(files: TestFiles): Promise<{ page: Page; folder: string; top: string }> {
  const folder = folderWith(files);
  const page = await openPage({ hash: '#gallery', width: 880, height: 500 });
  await pickFolder(page, folder);
  return { page, folder, top: path.basename(folder) };
}

const region = (page: Page, name: string | RegExp): Locator => page.getByRole('region', { name, exact: true });
const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
const editor = (page: Page): Locator => page.getByRole('textbox', { name: /^Text of/ });

async function download(page: Page, name: string): Promise<Buffer> {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, name).press('Enter')]);
  return fs.readFileSync(await saved.path());
}

async function downloadZip(page: Page, name: string): Promise<Record<string, Buffer>> {
  const entries = Object.entries(unzipSync(await download(page, name)));
  return Object.fromEntries(entries.map(([file, bytes]) => [file, Buffer.from(bytes)]));
}

function bottomOf(locator: Locator): Promise<number> {
  return locator.evaluate((node) => node.getBoundingClientRect().bottom + scrollY);
}

async function replaceText(page: Page, text: string): Promise<void> {
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

function convertNatively(input: string, to: string): Record<string, Buffer> {
  const out = folderWith();
  assert.equal(runProgram(out, PSCONV, [input, '--to', to, '-o', './']).status, 0);
  const entries = fs.readdirSync(out, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.statSync(path.join(out, name)).isFile())
    .map((name) => [name, fs.readFileSync(path.join(out, name))]);
  return Object.fromEntries(entries);
}

test('editing', async (t) => {
  const { page, top } = await pageWith(FILES);
  const findings = region(page, 'Findings');

  await t.test('a fix changes only its own bytes, and can be undone', async () => {
    await openFile(page, `${top}/awkward.xml`);
    assert.equal(await page.locator('.cm-lintRange-error').innerText(), '0,75');
    await button(page, 'Fix').press('Enter');
    await findings.getByText('No findings').waitFor();
    assert.deepEqual(await download(page, 'Download source'), Buffer.from(awkward('0.75')));
    await editor(page).press('ControlOrMeta+z');
    await findings.getByText('1 error').waitFor();
    assert.deepEqual(await download(page, 'Download source'), Buffer.from(awkward('0,75')));
    await button(page, 'Fix').click();
  });

  await t.test('bytes that are not UTF-8 stay, and all edits download together', async () => {
    await openFile(page, `${top}/latin1.xml`);
    await page.getByText('not all UTF-8').waitFor();
    await button(page, 'Fix').click();
    assert.deepEqual(await downloadZip(page, 'Download edited files'), {
      [`${top}/awkward.xml`]: Buffer.from(awkward('0.75')),
      [`${top}/latin1.xml`]: latin1('0.75'),
    });
  });

  await t.test('all safe fixes are one step, and Revert asks first', async () => {
    await openFile(page, `${top}/two.xml`);
    await button(page, 'Apply 2 safe fixes').click();
    await findings.getByText('No findings').waitFor();
    page.once('dialog', (dialog) => void dialog.dismiss());
    await button(page, 'Revert').click();
    await button(page, 'Undo').click();
    await findings.getByText('2 errors').waitFor();
    await button(page, 'Fix').first().click();
    page.once('dialog', (dialog) => void dialog.accept());
    await button(page, 'Revert').click();
    assert.deepEqual(await download(page, 'Download source'), Buffer.from(FILES['two.xml'] ?? ''));
  });

  await t.test('a binary plist has no editor, and downloads as it came', async () => {
    await page.evaluate((link) => location.assign(link), `#file=${top}/binary.plist`);
    await region(page, 'Text').getByText('This is a binary plist').waitFor();
    assert.equal(await editor(page).count(), 0);
    assert.deepEqual(await download(page, 'Download source'), BINARY_PLIST);
  });

  await t.test('HTML in names, messages and values stays text', async () => {
    await openFile(page, `${top}/${HTML}.json`);
    await page.getByRole('heading', { name: `${HTML}.json`, level: 2 }).waitFor();
    await findings.getByText(HTML).first().waitFor();
    await region(page, 'Parameters').getByText(`${HTML}.png`).waitFor();
    await page.getByLabel('Convert to').selectOption('pex');
    await region(page, 'What was lost').getByText(HTML).first().waitFor();
    await page.locator('.cm-lint-marker').first().hover();
    await page.locator('.cm-tooltip').getByText(HTML).first().waitFor();
    assert.equal(await page.locator('main img[src=x]').count(), 0);
  });

  await t.test('the preview and the parameters follow the newest edit, and the last good picture stays', async () => {
    const preview = region(page, 'Preview');
    await openFile(page, `${top}/still.json`);
    for (const count of [3, 4, 5, 7]) await replaceText(page, still(count));
    await preview.getByText('7 particles', { exact: true }).waitFor();
    await region(page, 'Parameters').getByRole('row', { name: 'burst 7 particles' }).waitFor();
    await replaceText(page, still(2).slice(0, -2));
    await preview.getByText('the last good version').waitFor();
    assert.ok(await preview.getByText('7 particles', { exact: true }).isVisible());
    await replaceText(page, still(2));
    await preview.getByText('2 particles', { exact: true }).waitFor();
    assert.equal(await preview.getByText('the last good version').count(), 0);
  });

  await t.test('Tab leaves the editor', async () => {
    await editor(page).press('Tab');
    assert.equal(await page.locator('.cm-editor:focus-within').count(), 0);
  });

  await t.test('each system of a scene can be shown', async () => {
    await openFile(page, `${top}/scene.json`);
    await region(page, 'Parameters').getByText('11 particles/s').waitFor();
    await page.getByLabel('Use or system to show').selectOption({ label: 'Smoke' });
    await region(page, 'Parameters').getByText('22 particles/s').waitFor();
  });

  await t.test('a conversion plays beside its source, with what was lost', async () => {
    await openFile(page, `${top}/campfire.xml`);
    await page.getByLabel('Convert to').selectOption('pixi');
    const result = region(page, /^Converted to/);
    await result.getByText(/^[1-9]\d* particles$/).waitFor();
    await region(page, 'What was lost').getByRole('listitem').filter({ hasText: /relative.*has no place/ }).waitFor();
    assert.equal((await result.boundingBox())?.y, (await region(page, 'Preview').boundingBox())?.y);
    await page.getByLabel('Convert to').selectOption('godot');
    await result.getByText('cannot be played here').waitFor();
  });

  await t.test('it fits a phone', async () => {
    await page.setViewportSize({ width: 375, height: 600 });
    await region(page, 'What was lost').getByText(/\d+ kept/).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    assert.ok((await bottomOf(findings)) < (await bottomOf(region(page, 'What was lost'))));
  });

  await t.test("a laptop's first screen holds a long text's fix, and a conversion's download", async () => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await openFile(page, `${top}/long.xml`);
    assert.ok((await bottomOf(button(page, 'Fix'))) < 800);
    await page.getByLabel('Convert to').selectOption('pixi');
    assert.ok((await bottomOf(button(page, 'Download converted effect (zip)'))) < 800);
    assert.ok((await bottomOf(button(page, 'Fix'))) < 800);
  });
});

test('a unit leads to its effect, whose zips equal what psconv writes', { skip: skipWithout(PSCONV) }, async () => {
  const { page, folder, top } = await pageWith(MOD);
  await openFile(page, `${top}/factions/f/units/u/u.xml`);
  assert.equal(await region(page, 'Preview').count(), 0);
  await region(page, 'Effects that it uses').getByRole('link', { name: 'glow.xml' }).click();
  for (const to of ['godot', 'txt']) {
    await page.getByLabel('Convert to').selectOption(to);
    const effect = path.join(folder, 'factions/f/units/u/glow.xml');
    assert.deepEqual(await downloadZip(page, 'Download converted effect (zip)'), convertNatively(effect, to));
    assert.deepEqual(await downloadZip(page, 'Download converted mod (zip)'), convertNatively(folder, to));
  }
});

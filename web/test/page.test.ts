// The page's frame, as a user meets it: the examples, the gallery, the findings, and the way between them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { reportForPage } from '../site/advice.js';
import type { Finding, LintReport } from '../src/index.js';
import { CORPUS, EFFECT, NATIVE, ROOT, skipWithout, WITH_COMMA } from './command-support.js';
import { openFile, openPage, pickFile, pickFiles, pickFolder } from './page-support.js';
import { waitForOverview } from './site.js';

const PSLINT = path.join(NATIVE, 'pslint');
const skip = skipWithout(CORPUS, PSLINT);

const FILES = {
  'fx/good.xml': EFFECT,
  'fx/bad #1 & co.xml': WITH_COMMA,
  'fx/spark.bmp': fs.readFileSync(path.join(ROOT, 'examples/glest/glow.bmp')),
};

const cards = (page: Page): Locator => page.getByRole('region', { name: 'Effects' }).getByRole('link');

async function type(page: Page, text: string): Promise<void> {
  await page.locator('.cm-content').press('Control+End');
  await page.keyboard.insertText(text);
}

function textOf({ severity, rule, message, help, path, line, column, used_by: user }: Finding): string {
  return [`${severity} ${rule}`, message, help, `${path}:${line}:${column}`, user && `As used by ${user}`].join('');
}

function wouldWarnOnLeaving(page: Page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
}

test('it opens on a playing example, with the others a click away, and may fetch nothing else', async () => {
  const page = await openPage({ width: 375, colorScheme: 'dark' });
  const overflow = (): Promise<number> => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

  await page.locator('.preview-count', { hasText: /^[1-9]/ }).waitFor();
  assert.equal(await overflow(), 0);
  const policy = await page.locator('meta[http-equiv]').getAttribute('content');
  assert.match(policy ?? '', /default-src 'none';.*connect-src 'self' blob: data:;/s);

  const featured = await page.locator('.examples a[href^="#file"]').evaluateAll((all) => all.map((a) => a.outerHTML));
  await page.getByRole('link', { name: 'All examples' }).click();
  await page.locator('.thumbnail img').first().waitFor();
  const listed = await cards(page).evaluateAll((all) => all.map((a) => a.getAttribute('href')));
  assert.deepEqual(featured.filter((link) => !listed.some((href) => link.includes(`"${href}"`))), []);
  assert.match(await page.locator('.summary').innerText(), /0 errors, 0 warnings/);
  assert.equal(await cards(page).last().locator('img').count(), 0, 'a card out of view is not drawn');
  assert.equal(await overflow(), 0);
});

test('a finding leads to its place by keyboard, and Back returns to the filtered gallery', async () => {
  const page = await openPage({ hash: '#gallery' });

  await pickFiles(page, FILES);
  await cards(page).nth(1).waitFor();
  assert.match(await cards(page).first().innerText(), /bad #1 & co\.xml.*1 error/s);
  // A trial click fails if something covers the count.
  await cards(page).getByText('1 error').click({ trial: true });
  await page.keyboard.press('Tab');
  await page.keyboard.type('BAD');
  assert.equal(await cards(page).count(), 1);

  const link = page.getByRole('link', { name: /^fx\/bad #1 & co\.xml:8:/ });
  await link.press('Enter');
  assert.match(await page.locator('.cm-activeLine').innerText(), /<size value="0,8"/);
  await page.goBack();
  await link.waitFor();
  assert.equal(await cards(page).count(), 1);
  assert.ok(await link.evaluate((a) => a === document.activeElement));
});

test('edits reach the gallery, and are not lost without a warning', async () => {
  const page = await openPage({ hash: '#gallery' });

  await pickFiles(page, FILES);
  await openFile(page, 'fx/good.xml');
  assert.equal(await wouldWarnOnLeaving(page), false);
  await type(page, '<oops');
  assert.equal(await wouldWarnOnLeaving(page), true);

  const asked = page.waitForEvent('dialog');
  await pickFile(page, 'other.xml', EFFECT);
  assert.match((await asked).message(), /fx\/good\.xml/);
  await (await asked).dismiss();
  await page.getByRole('link', { name: /All effects/ }).click();
  await page.getByRole('link', { name: /^fx\/good\.xml:20:/ }).first().waitFor();
  await cards(page).filter({ hasText: 'edited' }).waitFor();

  await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Download edited' }).click()]);
  assert.equal(await wouldWarnOnLeaving(page), false);
});

test('files that are dropped on the editor are opened, and their names stay text', async () => {
  const page = await openPage();
  const name = '<img src=x onerror=alert(1)>.xml';

  await page.locator('.cm-content').evaluate((editor, [fileName = '', text = '']) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], fileName));
    editor.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, EFFECT]);
  await page.getByRole('link', { name: `All effects in ${name}` }).click();
  await waitForOverview(page, name);
  await cards(page).filter({ hasText: name }).waitFor();
  assert.match(await page.locator('.finding').innerText(), /missing.*spark\.bmp/s);
  assert.equal(await page.locator('img[src=x]').count(), 0);
});

test('the gallery accounts for a child that is checked, but is no effect by itself', async () => {
  const page = await openPage({ hash: '#gallery' });
  const parent = 'emitSpeed = 4; particleLifeMs = 100; particleFileName = spark.dat;';

  await pickFiles(page, { 'fx/parent.txt': parent, 'fx/spark.dat': 'emitSpeed = 2;' });
  await page.getByText('Checked 2 effects').waitFor();
  await page.getByText('Not shown: 1 checked file').waitFor();
  assert.equal(await page.locator('.card').count(), 1);
});

test('a job that hangs is ended, and its worker is replaced by one with the edits', async () => {
  const page = await openPage({ hash: '#gallery', prepare: (fresh) => fresh.clock.install() });

  await pickFiles(page, FILES);
  await openFile(page, 'fx/good.xml');
  await type(page, '<oops');
  await page.getByRole('link', { name: /All effects/ }).click();
  await page.getByText('Checked 2 effects: 2 errors').waitFor();
  // No input is known to hang the tools, so the workers are made deaf.
  const workers = page.workers().filter((worker) => worker.url().endsWith('/worker.js'));
  await Promise.allSettled(workers.map((worker) => worker.evaluate(() => void (onmessage = null))));

  await pickFile(page, 'other.xml', EFFECT);
  await page.getByRole('progressbar').waitFor();
  await page.getByText('Reading other.xml').waitFor();
  await page.clock.fastForward(31_000);
  await page.getByRole('alert').getByText('more than 30 seconds').waitFor();

  await openFile(page, 'fx/bad #1 & co.xml');
  await page.clock.fastForward(31_000);
  await type(page, '<oops');
  await page.getByRole('link', { name: /All effects/ }).click();
  await page.getByText('Checked 2 effects: 3 errors').waitFor();
});

test('on real mods, the findings are those of the native pslint', { skip }, async () => {
  const page = await openPage({ hash: '#gallery', height: 200 });

  for (const mod of fs.readdirSync(CORPUS)) {
    const { stdout } = spawnSync(PSLINT, ['--format=json', '--severity=note', mod], { cwd: CORPUS, encoding: 'utf8' });
    const native = reportForPage({ failures: [], ...JSON.parse(stdout) } as LintReport);

    await pickFolder(page, path.join(CORPUS, mod));
    await page.getByLabel('Show notes').check();
    while (await page.locator('.findings .more').isVisible()) await page.locator('.findings .more').click();
    assert.deepEqual(
      await page.locator('.finding').allTextContents(),
      ['error', 'warning', 'note'].flatMap((level) => native.findings.filter((f) => f.severity === level)).map(textOf),
    );
    assert.match(await page.locator('.summary').innerText(), new RegExp(`^Checked ${native.files} effects`));
    await cards(page).first().waitFor();
    assert.equal(await cards(page).count(), native.files);
  }
});

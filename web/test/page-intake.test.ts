// Bad input. All cases share one page, which has to outlive each of them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { EFFECT, folderWith, ROOT } from './command-support.js';
import { openPage, pickFile, pickFiles, zipOf, type TestFiles } from './page-support.js';
import { pick, waitForOverview } from './site.js';

const MB = 2 ** 20;
const GOOD = { 'fire.xml': EFFECT, 'spark.bmp': fs.readFileSync(path.join(ROOT, 'examples/glest/glow.bmp')) };
/** Where a record of a zip's directory has these, and their widths. */
const FIELDS = { flags: [8, 2], method: [10, 2], checksum: [16, 4], size: [24, 4], mode: [40, 2] } as const;

// The gallery is below the fold, so no time goes on thumbnails.
const page = await openPage({ hash: '#gallery', width: 375, height: 100 });

/** A zip whose first file has this value in its record. */
function zipWith(files: TestFiles, field: keyof typeof FIELDS, value: number): Buffer {
  const zip = zipOf(files);
  const [offset, width] = FIELDS[field];

  zip.writeUIntLE(value, zip.indexOf('PK\x01\x02') + offset, width);
  return zip;
}

async function refusal(): Promise<string> {
  const text = await page.getByRole('alert').locator('.failed').innerText();

  await page.getByRole('button', { name: 'Dismiss' }).click();
  return text;
}

const REFUSED: [name: string, content: string | Uint8Array, message: RegExp][] = [
  ['empty.zip', '', /empty\.zip is damaged/],
  ['text.zip', EFFECT, /text\.zip is damaged, cut short or not a zip/],
  ['cut.zip', zipOf(GOOD).subarray(0, -30), /cut\.zip is damaged/],
  ['headless.zip', zipOf(GOOD).subarray(100), /headless\.zip is damaged/],
  ['bomb.zip', zipWith(GOOD, 'size', 4000 * MB), /too large.*4,001 MB.*zip bomb/],
  ['locked.zip', zipWith(GOOD, 'flags', 1), /locked\.zip is encrypted/],
  ['escape.zip', zipOf({ '../fire.xml': EFFECT }), /leads outside the zip: \.\.\/fire\.xml/],
  ['none.zip', zipOf({}), /No particle effects were found in none\.zip/],
  ['spark.bmp', GOOD['spark.bmp'], /No particle effects were found in spark\.bmp.*pskit reads Glest/s],
  ['mod.7z', '7z', /unpack it and open the folder: mod\.7z/],
];

for (const [name, content, message] of REFUSED) {
  test(`${name} is refused`, async () => {
    await pickFile(page, name, content);
    assert.match(await refusal(), message);
  });
}

test('an oversized zip is refused unread', async () => {
  const file = path.join(folderWith({ 'huge.zip': '' }), 'huge.zip');

  fs.truncateSync(file, 3000 * MB);
  await pick(page, file);
  assert.match(await refusal(), /huge\.zip is too large: it has 3,000 MB/);
});

const WITH_ODD = { 'odd.xml': EFFECT, ...GOOD };
const PARTLY_TAKEN: [name: string, zip: Uint8Array, message: RegExp][] = [
  ['names', zipOf({ ...GOOD, '../a.xml': EFFECT, '/b.xml': EFFECT, 'C:\\c.xml': EFFECT, 'd\\..\\..\\e.xml': EFFECT }),
    /outside the zip: \.\.\/a\.xml, \/b\.xml, C:\/c\.xml, d\/\.\.\/\.\.\/e\.xml\.$/],
  ['clash', zipOf({ ...GOOD, a: '', 'a/b': '' }), /same name: a\.$/],
  ['checksum', zipWith(WITH_ODD, 'checksum', 1), /damaged there: odd\.xml/],
  ['understated', zipWith({ ...WITH_ODD, 'odd.xml': new Uint8Array(MB) }, 'size', 10), /damaged there: odd\.xml/],
  ['long', zipWith(WITH_ODD, 'size', 17 * MB), /too large, at over 16 MB: odd\.xml/],
  ['lzma', zipWith(WITH_ODD, 'method', 14), /other than Deflate: odd\.xml/],
  ['link', zipWith(WITH_ODD, 'mode', 0o120777), /symbolic link is not followed: odd\.xml/],
  ['texture', zipWith({ 'spark.bmp': GOOD['spark.bmp'], 'fire.xml': EFFECT }, 'checksum', 1), /damaged there: spark/],
  ['latin', Buffer.from(zipOf({ ...GOOD, 'cafQ.wav': '' }).toString('latin1').replaceAll('cafQ', 'caf\x82'), 'latin1'),
    /not UTF-8.*: café\.wav/],
  ['self-extracting', Buffer.concat([Buffer.alloc(500, 'MZ'), zipOf(GOOD)]), /^$/],
  ['junk', zipOf({ ...GOOD, '__MACOSX/._fire.xml': EFFECT, '._fire.xml': EFFECT, '.git/a.xml': EFFECT }), /^$/],
  // The damage would be noticed if the model were read.
  ['unused', zipWith({ 'walk.g3d': 'G3D', ...GOOD }, 'checksum', 1), /^$/],
];

for (const [name, zip, message] of PARTLY_TAKEN) {
  test(`the one good effect of ${name}.zip is checked`, async () => {
    await pickFile(page, `${name}.zip`, zip);
    await waitForOverview(page, `${name}.zip`);
    assert.match((await page.locator('.problems li').allTextContents()).join('\n'), message);
    assert.match(await page.locator('.summary').innerText(), /^Checked 1 effect:/);
  });
}

test('a lone text that is no effect gets a finding', async () => {
  await pickFile(page, 'letter.txt', 'Dear Sir');
  await page.getByText('the file is not a particle effect in any format').waitFor();
});

test('a lone effect may have any extension', async () => {
  await pickFile(page, 'fire.particle', EFFECT);
  await page.getByRole('heading', { name: 'fire.particle', level: 2 }).waitFor();
});

test('a mistake in a configuration is named', async () => {
  await pickFile(page, 'config.zip', zipOf({ ...GOOD, '.pslint.json': '{ "engine": 3 }' }));
  await page.getByText(/\.pslint\.json:1/).first().waitFor();
});

test('an effect with millions of particles is named as such', async () => {
  await pickFiles(page, { 'storm.ps.json': '{"psjson": 1, "emission": {"rate": 5000000}, "lifespan": {"life": 1}}' });
  await page.locator('.card').scrollIntoViewIfNeeded();
  await page.getByText(/\d,\d{3},\d{3} particles: too many to draw/).waitFor();
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import { packZip } from '../site/pack.js';

for (const compress of [true, false]) {
  test(`a zip keeps every name and byte, ${compress ? 'with' : 'without'} compression`, async () => {
    const files = new Map([['größe/💥.xml', new Uint8Array(1000).fill(7)], ['empty', new Uint8Array()]]);
    const zip = packZip(files, { compress });

    assert.deepEqual(new Map(Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer())))), files);
    assert.equal(zip.size < 1000, compress);
  });
}

test('more files than a zip can list are refused', () => {
  const files = new Map(Array.from({ length: 2 ** 16 }, (_, index) => [`${index}`, new Uint8Array()]));

  assert.throws(() => packZip(files, { compress: false }), /at most 65,535 files/);
});

// What a game downloads for pskit/player. It runs from a folder in build-web/.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { Result } from './result.js';

const MOST_BYTES = 100_000;

export async function playerSize(): Promise<Result> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('../../web/src/player.ts', import.meta.url))],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const script = gzipSync(Buffer.concat(outputFiles.map((file) => file.contents))).length;
  const wasm = gzipSync(fs.readFileSync(new URL('../wasm/player.wasm', import.meta.url))).length;
  const inKb = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

  return {
    name: "The player's size, gzipped",
    measured: `${inKb(wasm + script)} (WebAssembly ${inKb(wasm)}, JavaScript ${inKb(script)}, not minified)`,
    target: `at most ${inKb(MOST_BYTES)}`,
    isMet: wasm + script <= MOST_BYTES,
  };
}

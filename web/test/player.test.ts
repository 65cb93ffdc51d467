/** pskit/player: the native player's particles, its memory, and what it makes of bad input. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import v8 from 'node:v8';
import vm from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { playerSize } from '../bench/size.js';
import { type Effect, type Emitter, loadEffect, parseEffect, PARTICLE_FLOATS, Player } from '../src/player.js';
import { loadModule } from '../src/player/module.js';
import { folderWith, ROOT, runProgram } from './command-support.js';

const PSCONV = path.join(ROOT, 'build-test/tools/psconv');
const NATIVE_PLAYER = path.join(ROOT, 'build-test/tests/play/particles');
const skip = process.env.CI !== 'true' && !fs.existsSync(NATIVE_PLAYER) && `there is no ${NATIVE_PLAYER}`;

const SPARKS = { psjson: 3, emission: { rate: 100 }, lifespan: { life: 1 }, motion: { velocity: [0, 1, 0] } };
const CROWD = { ...SPARKS, emission: { rate: 50_000 } };

function effectOf(tree: object): Promise<Effect> {
  return parseEffect(JSON.stringify(tree));
}

function top(player: Player): Emitter {
  return player.emitters[0] ?? assert.fail('there is no emitter');
}

function live(emitter: Emitter): Float32Array {
  return emitter.particles.slice(0, emitter.count * PARTICLE_FLOATS);
}

async function memorySize(): Promise<number> {
  return (await loadModule()).c.memory.buffer.byteLength;
}

async function collectGarbage(): Promise<void> {
  v8.setFlagsFromString('--expose-gc');
  await setTimeout();
  vm.runInNewContext('gc()');
  await setTimeout();
}

/** The rows that tests/play/particles.c prints. */
function rowsOf(effect: Effect): number[][] {
  const player = new Player(effect, { seed: 7, maxParticles: 300 });
  const rows = [];

  player.place(1, 2, 3);
  player.turn(30);
  player.aim(4, 1, 6);
  player.setTeamColor(0, 0.5, 1);
  for (let step = 1; step <= 120; step++) {
    if (step === 90) {
      player.stop();
    }
    player.step(0.013);
    if (step % 15 !== 0) {
      continue;
    }
    rows.push([player.hasArrived, player.isDone, player.isCapped].map(Number));
    for (const { count, weight, showsModel, position, heading, frames, particles } of player.emitters) {
      rows.push([count, weight, Number(showsModel), ...position, ...heading]);
      frames.subarray(0, count).forEach((frame, i) => {
        rows.push([frame, ...particles.subarray(i * PARTICLE_FLOATS, (i + 1) * PARTICLE_FLOATS)]);
      });
    }
  }
  player.dispose();
  return rows;
}

test('every example plays the particles that the native player does', { skip }, async () => {
  const folder = folderWith();
  const examples = ['cocos', 'empeld', 'gamecrom', 'glest', 'pex', 'pixi', 'psjson', 'txt'];
  let compared = 0;

  for (const source of [...examples.map((name) => `examples/${name}`), 'tests/cases/full']) {
    runProgram(ROOT, PSCONV, [source, '--to=json', '--resolve', '--no-assets', '-o', path.join(folder, source)]);
  }

  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
  for (const name of names) {
    const input = fs.readFileSync(path.join(folder, name));
    const native = runProgram(folder, NATIVE_PLAYER, [], { input }).stdout.trim().split(/\s+/).map(Number);
    const ours = rowsOf(await parseEffect(input)).flat();
    // Two C libraries may round a sine differently.
    const differs = (value: number, i: number): boolean =>
      !(Math.abs(value - (ours[i] ?? NaN)) <= 1e-6 * Math.max(Math.abs(value), 1));

    assert.equal(ours.length, native.length, name);
    assert.equal(native.findIndex(differs), -1, name);
    compared += ours.length;
  }
  assert.ok(names.length > 20 && compared > 100_000, `${names.length} files, ${compared} numbers`);
});

test('it is small', async () => {
  const { isMet, measured } = await playerSize();

  assert.ok(isMet, measured);
});

test('a bundle for browsers needs nothing of Node, and can be told where the WebAssembly is', async () => {
  const folder = folderWith();
  const outfile = path.join(folder, 'player.mjs');

  await build({ entryPoints: [path.join(ROOT, 'web/src/player.ts')], outfile, bundle: true, format: 'esm' });

  const bundled: typeof import('../src/player.js') = await import(pathToFileURL(outfile).href);
  await assert.rejects(bundled.parseEffect('{"psjson": 3}'), /cannot load .*player\.wasm.*setWasmUrl/);
  bundled.setWasmUrl(path.join(ROOT, 'build-web/wasm/player.wasm'));
  assert.equal((await bundled.parseEffect('{"psjson": 3}')).isFlat, false);
});

test('images and models are found beside the file, and emitters come in the order of drawing', async () => {
  const textures = ['b #1.png', { frames: ['../c.png', 'b #1.png'] }];
  const children = [{ blend: 'screen', texture: 'a.png' }, { model: 'm.glb' }]
    .map((drawing) => ({ overrides: { drawing } }));
  const folder = folderWith({ 'fx/a.ps.json': JSON.stringify({ ...SPARKS, drawing: { textures }, children }) });
  const url = (name: string): string => pathToFileURL(path.join(folder, name)).href;

  for (const given of [path.join(folder, 'fx/a.ps.json'), url('fx/a.ps.json'), new URL(url('fx/a.ps.json'))]) {
    const [parent, last, first] = new Player(await loadEffect(given)).emitters.map((emitter) => emitter.look);

    assert.deepEqual(parent?.textures, [url('fx/b #1.png'), url('c.png')]);
    assert.equal(last?.model, url('fx/m.glb'));
    assert.deepEqual([first?.blend, first?.textures], ['screen', [url('fx/a.png')]]);
  }
  await assert.rejects(loadEffect(path.join(folder, 'none.json')), /cannot load file:.*none\.json/);
});

test('an embedded image becomes a data URL', async () => {
  const image = fs.readFileSync(path.join(ROOT, 'examples/pixi/star.png'));
  const embedding = (bytes: Buffer): Promise<Effect> =>
    effectOf({ ...SPARKS, drawing: { texture_data: bytes.toString('base64') } });

  for (const bytes of [image, gzipSync(image)]) {
    const { textures } = top(new Player(await embedding(bytes))).look;

    assert.deepEqual(textures, [`data:image/png;base64,${image.toString('base64')}`]);
  }
  const damaged = await embedding(gzipSync(image).subarray(0, 40));
  assert.deepEqual(top(new Player(damaged)).look.textures, ['data:image/png;base64,']);
});

test('a summary says how long an effect lasts', async () => {
  const effect = await effectOf({ ...SPARKS, emission: { rate: 0, burst: 9 }, drawing: { flat: true } });
  const shot = await effectOf({ ...SPARKS, flight: { trajectory: 'linear', flight_speed: 10 } });
  const { alive, duration, isCapped } = effect.summary;

  assert.deepEqual([alive, Math.round(duration), isCapped], [9, 1, false]);
  assert.deepEqual([effect.isFlat, effect.isProjectile, shot.isFlat, shot.isProjectile], [true, false, false, true]);
  assert.equal((await effectOf(SPARKS)).summary.duration, Infinity);
});

test('players differ unless they have one seed, and a restart plays the same again', async () => {
  const effect = await effectOf({ ...SPARKS, spawn: { offset_spread: [1, 1, 1] } });
  const played = (player: Player): Float32Array => {
    player.step(0.5);
    return live(top(player));
  };
  const player = new Player(effect);
  const first = played(player);

  assert.notDeepEqual(played(new Player(effect)), first);
  assert.deepEqual(played(new Player(effect, { seed: 1 })), first);
  player.restart();
  assert.equal(top(player).count, 0);
  assert.deepEqual(played(player), first);
});

test('a step reuses its views, and they are made anew when the memory has grown', async () => {
  const player = new Player(await effectOf(SPARKS));
  const emitter = top(player);
  const { particles, frames } = emitter;

  player.step(0.5);
  assert.ok(emitter.particles === particles && emitter.frames === frames);
  assert.equal(particles.buffer, (await loadModule()).c.memory.buffer);

  const before = live(emitter);
  const crowd = await effectOf(CROWD);
  const others = [];
  while (particles.length > 0) {
    others.push(new Player(crowd));
  }
  assert.ok(before.length > 0);
  assert.deepEqual(live(emitter), before);
  others.forEach((other) => other.dispose());
});

test('players that are disposed of or forgotten give their memory back', async () => {
  const kept = top(new Player(await effectOf(SPARKS)));
  const before = await memorySize();

  // Each takes 8 MB.
  for (let i = 0; i < 20; i++) {
    new Player(await effectOf(CROWD)).dispose();
    assert.ok(top(new Player(await effectOf(CROWD))).capacity >= 50_000);
    await collectGarbage();
  }
  assert.ok((await memorySize()) - before < 50e6);
  assert.equal(kept.count, 0, 'an emitter keeps its player');
});

test('use after dispose() throws', async () => {
  const player = new Player(await effectOf(SPARKS));
  const emitter = top(player);

  player.dispose();
  player.dispose();
  for (const use of [() => player.step(1), () => player.isDone, () => emitter.count, () => emitter.particles]) {
    assert.throws(use, /after dispose\(\)/);
  }
});

test('a number that makes no sense is refused', async () => {
  const effect = await effectOf(SPARKS);
  const player = new Player(effect);

  for (const seconds of [NaN, -1, Infinity]) {
    assert.throws(() => player.step(seconds), new RegExp(`from 0 up, not ${seconds}`));
  }
  assert.throws(() => player.place(0, NaN, 0), /place\(\) takes finite numbers/);
  assert.throws(() => new Player(effect, { seed: 0.5 }), /seed must be a whole number/);
  assert.throws(() => new Player(effect, { maxParticles: NaN }), /maxParticles must be a whole number/);
  assert.throws(() => new Player(effectOf(SPARKS) as never), /await loadEffect/);
  await assert.rejects(parseEffect(SPARKS as never), /takes the text of a file/);
});

test('a damaged or unresolved file is refused with its place, and the next one opens', async () => {
  const cases: [string, RegExp][] = [
    ['', /effect:1:1: the file is empty/],
    ['<particle-system/>', /not resolved psjson; convert it with psconv/],
    ['{"psjson": 3, "source": {"format": "glest"}}', /effect:1:16: the effect is not resolved/],
    ['{"psjson": 3,\n"emission": {"rate": "1", "gap": [], "é": 1}}', /effect:2:23: rate must be a number/],
    ['{"psjson": 3,,}', /not valid JSON/],
    [`{"psjson": 3, "info": ${'['.repeat(100_000)}`, /effect:1:\d+: /],
    [`{"psjson": 3, ${'"children": [{"overrides": {'.repeat(150)}${'}}]'.repeat(150)}}`, /effect:1:\d+: /],
    [' '.repeat(17_000_000), /size in bytes/],
  ];

  for (const [text, message] of cases) {
    await assert.rejects(parseEffect(text), message);
  }
  // An error leaves by longjmp(), which must give back its stack.
  for (let i = 0; i < 2000; i++) {
    await assert.rejects(effectOf({ psjson: 3, a: 1, b: 2 }), /effect:1:\d+: /);
  }
  assert.equal((await parseEffect(`\uFEFF${JSON.stringify(SPARKS)}\r\n`)).summary.isCapped, false);
});

test('millions of particles are thinned, and each stands for many', async () => {
  const effect = await effectOf({ ...SPARKS, emission: { rate: 1e9 } });
  const [player, unbounded] = [new Player(effect, { maxParticles: 1000 }), new Player(effect)];

  player.step(1e6);
  assert.ok(player.isCapped && top(player).count < 1100);
  assert.ok(Math.abs((top(player).count * top(player).weight) / 1e9 - 1) < 0.05);
  assert.ok(top(unbounded).capacity < 510_000);
  unbounded.dispose();
});

test('when the memory is used up, a new player is refused and the others play on', async () => {
  const effect = await effectOf({ ...SPARKS, emission: { rate: 1e9 } });
  const players: Player[] = [];
  const small = new Player(await effectOf(SPARKS));

  assert.throws(() => {
    for (;;) {
      players.push(new Player(effect));
    }
  }, /out of memory/);
  small.step(0.5);
  assert.ok(top(small).count > 0);
  players.forEach((player) => player.dispose());
  new Player(effect).dispose();
});

// Steps the same effects in the player and in @pixi/particle-emitter. Neither draws, and both leave each
// particle's position, size, angle, colour and image ready for a renderer.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Effect, parseEffect, Player } from '../src/player.js';
import { median, type Result } from './result.js';

const FRAME = 1 / 60;
const FRAMES = 240;
const FRAMES_IN_STRETCH = 5;
const ROUNDS = 5;
const LEAST_RATIO = 3;
/** Past this share between their counts of particles, the two are not playing the same thing. */
const COUNT_TOLERANCE = 0.2;

/** One playing of an effect. A step returns how many particles are alive. */
interface Playing {
  step(): number;
  end(): void;
}

interface Timing {
  milliseconds: number;
  particles: number;
}

function startPlayer(effect: Effect): Playing {
  const player = new Player(effect);

  return {
    step() {
      let alive = 0;

      player.step(FRAME);
      for (const emitter of player.emitters) {
        // The images are worked out when they are read.
        alive += Math.min(emitter.count, emitter.frames.length);
      }
      return alive;
    },
    end: () => player.dispose(),
  };
}

function loadPeer(): (json: string) => Playing {
  const require = createRequire(new URL('../peer/', import.meta.url));
  const { Texture } = require('@pixi/core');
  const { Container } = require('@pixi/display');
  const blank = Texture.fromBuffer(new Uint8Array(4), 1, 1);

  // Before the peer is loaded, which keeps its own reference to this.
  Texture.from = () => blank;
  const { Emitter, upgradeConfig } = require('@pixi/particle-emitter');

  return (json) => {
    const emitter = new Emitter(new Container(), { ...upgradeConfig(JSON.parse(json), [blank]), autoUpdate: false });

    return {
      step() {
        emitter.update(FRAME);
        return emitter.particleCount;
      },
      end: () => emitter.destroy(),
    };
  };
}

/** Only the steps are timed. */
function time(playing: Playing): Timing[] {
  const stretches = Array.from({ length: FRAMES / FRAMES_IN_STRETCH }, () => {
    const start = performance.now();
    let particles = 0;

    for (let frame = 0; frame < FRAMES_IN_STRETCH; frame++) {
      particles += playing.step();
    }
    return { milliseconds: performance.now() - start, particles };
  });

  playing.end();
  return stretches;
}

/** The sum of each stretch's best time, since other work on the machine only ever adds to a time. */
function best(rounds: Timing[][]): Timing {
  const total = { milliseconds: 0, particles: 0 };

  for (let stretch = 0; stretch < FRAMES / FRAMES_IN_STRETCH; stretch++) {
    const timings = rounds.flatMap((round) => round[stretch] ?? []);

    total.milliseconds += Math.min(...timings.map((timing) => timing.milliseconds));
    total.particles += median(timings.map((timing) => timing.particles));
  }
  return total;
}

/** They take turns, after a round in which both are compiled and the peer fills its pool. */
function race(startOurs: () => Playing, startTheirs: () => Playing): { ours: Timing; theirs: Timing } {
  const rounds = Array.from({ length: ROUNDS + 1 }, () => [time(startOurs()), time(startTheirs())] as const).slice(1);

  return { ours: best(rounds.map(([ours]) => ours)), theirs: best(rounds.map(([, theirs]) => theirs)) };
}

function resolve(file: string): Promise<Effect> {
  const psconv = process.env.PSCONV ?? fileURLToPath(new URL('../package/dist/psconv.js', import.meta.url));
  const run = spawnSync(psconv, [file, '--to=psjson', '--resolve', '--no-assets'], { encoding: 'utf8' });

  if (run.status !== 0) {
    throw run.error ?? new Error(run.stderr.split('\n')[0]);
  }
  return parseEffect(run.stdout);
}

export async function stepping(folder: string): Promise<Result> {
  const startPeer = loadPeer();
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
  const ratios = [];
  const total = { ours: 0, theirs: 0 };

  console.log(['effect', 'mean alive', "peer's", 'µs a step', "peer's", 'ratio'].join('\t'));
  for (const name of names.sort()) {
    try {
      const file = path.join(folder, name);
      const json = fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
      const effect = await resolve(file);
      const { ours, theirs } = race(() => startPlayer(effect), () => startPeer(json));
      const ratio = theirs.milliseconds / ours.milliseconds;
      const sums = [ours.particles, theirs.particles, 1000 * ours.milliseconds, 1000 * theirs.milliseconds];

      console.log([name, ...sums.map((sum) => (sum / FRAMES).toFixed(1)), ratio.toFixed(2)].join('\t'));
      if (!(Math.abs(ours.particles / theirs.particles - 1) <= COUNT_TOLERANCE)) {
        throw new Error('the counts of particles differ');
      }
      ratios.push(ratio);
      total.ours += ours.milliseconds;
      total.theirs += theirs.milliseconds;
    } catch (error) {
      console.log(`${name}\tleft out: ${error instanceof Error ? error.message : error}`);
    }
  }

  const overall = total.theirs / total.ours;
  return {
    name: `Stepping ${ratios.length} of ${names.length} effects, against @pixi/particle-emitter`,
    measured:
      `${overall.toFixed(1)} x as fast in all, ${median(ratios).toFixed(1)} x for the median effect, ` +
      `${Math.min(...ratios).toFixed(1)} x for the worst`,
    target: `at least ${LEAST_RATIO} x, in all and for the median`,
    isMet: Math.min(overall, median(ratios)) >= LEAST_RATIO,
  };
}

// Plays an effect ahead of drawing it, to learn when and where there is something to see.
import { type Effect, type Emitter, Player } from '../../src/player.js';
import type { Marks } from './camera.js';
import { forEachParticle } from './particles.js';
import type { Survey } from './protocol.js';

/** What is drawn has the same seed, so that even a sparse effect is where it was seen. */
export const SEED = 1;

const MOST_SURVEYED = 2000;
const MOST_MARKS = 3000;
const MARKS_PER_EMITTER = 60;
/** Samples are a tick of MegaGlest apart, so that no flash goes unseen. Past DENSE_SAMPLES they spread out. */
const SAMPLE_SECONDS = 0.025;
const DENSE_SAMPLES = 80;
const MOST_SAMPLES = 140;
/** A projectile is best seen before this share of its flight is over. */
const MID_FLIGHT = 0.7;
/** Below this share of its most light, an effect is too faint to make room for. */
const FADED = 0.1;
const MODEL_RADIUS = 0.4;
const FARTHEST = 1e9;
/** Below this brightness, a colour is lost on the dark ground. */
const DARK = 0.22;

interface Sample {
  time: number;
  marks: Marks;
  light: number;
  darkLight: number;
  hasArrived: boolean;
}

function markEmitter(sample: Sample, emitter: Emitter): void {
  const { blend, primitive } = emitter.look;
  const covers = blend === 'alpha';
  const stride = Math.ceil(emitter.count / MARKS_PER_EMITTER);

  forEachParticle(emitter, stride, ({ position, tail, radius, alpha, brightness }) => {
    const isDark = blend === 'multiply' || (covers && brightness < DARK);
    const light = stride * alpha * radius * (isDark || covers ? 1 : brightness);
    if (!(light > 0 && Math.hypot(...position) + radius < FARTHEST)) return;
    sample.marks.push({ position, radius, light });
    if (primitive === 'line') sample.marks.push({ position: tail, radius, light });
    sample.light += light;
    if (isDark) sample.darkLight += light;
  });
  if (emitter.showsModel) {
    const [x = 0, y = 0, z = 0] = emitter.position;
    sample.marks.push({ position: [x, y, z], radius: MODEL_RADIUS, light: MODEL_RADIUS });
    sample.light += MODEL_RADIUS;
  }
}

function takeSamples(effect: Effect, seconds: number): Sample[] {
  const player = new Player(effect, { seed: SEED, maxParticles: MOST_SURVEYED });
  const sparse = (seconds - DENSE_SAMPLES * SAMPLE_SECONDS) / (MOST_SAMPLES - DENSE_SAMPLES);
  const samples: Sample[] = [];
  try {
    for (let time = 0, gap = 0; time <= seconds; time += gap) {
      player.step(gap);
      const sample: Sample = { time, marks: [], light: 0, darkLight: 0, hasArrived: player.hasArrived };
      for (const emitter of player.emitters) markEmitter(sample, emitter);
      samples.push(sample);
      gap = samples.length > DENSE_SAMPLES ? Math.max(sparse, SAMPLE_SECONDS) : SAMPLE_SECONDS;
    }
  } finally {
    player.dispose();
  }
  return samples;
}

/** Later samples are favoured, since a burst is best seen once it has opened out. */
function fullest(samples: Sample[]): Sample | undefined {
  const lit = samples.filter((sample) => sample.light > 0);
  const scores = lit.map((sample, age) => sample.light * Math.sqrt(age + 1));
  return lit[scores.indexOf(Math.max(...scores))];
}

/** An endless effect is best seen once it has settled, since its start may be a flash that never returns. */
function mostTelling(samples: Sample[], isProjectile: boolean, isEndless: boolean): Sample | undefined {
  const flight = isProjectile ? samples.filter((sample) => !sample.hasArrived) : [];
  const settled = isEndless ? samples.slice(Math.floor(samples.length / 2)) : [];
  return fullest(flight.slice(0, Math.ceil(MID_FLIGHT * flight.length))) ?? fullest(settled) ?? fullest(samples);
}

/** The marks of samples that have not faded, with their light as a share of the brightest sample's. */
function marksOfPhase(samples: Sample[]): Marks {
  const peak = Math.max(...samples.map((sample) => sample.light));
  return samples
    .filter((sample) => sample.light > FADED * peak)
    .flatMap(({ marks }) => marks.map((mark) => ({ ...mark, light: mark.light / peak })));
}

/** A flight and its splash are weighed apart, or a bright splash would push the flight out of the frame. */
function marksOf(samples: Sample[]): Marks {
  const all = [false, true].flatMap((phase) => marksOfPhase(samples.filter(({ hasArrived }) => hasArrived === phase)));
  const stride = Math.ceil(all.length / MOST_MARKS);
  return all.filter((_, index) => index % stride === 0);
}

export function surveyOf(effect: Effect): Survey {
  const { isFlat, isProjectile, summary } = effect;
  const samples = takeSamples(effect, summary.span);
  const isEndless = !Number.isFinite(summary.duration);
  const best = mostTelling(samples, isProjectile, isEndless);
  return {
    seconds: summary.span,
    isEndless,
    isFlat,
    isProjectile,
    isDark: samples.reduce((sum, { light, darkLight }) => sum + darkLight - light / 2, 0) > 0,
    marks: marksOf(samples),
    best: { time: best?.time ?? 0, marks: best?.marks ?? [] },
  };
}

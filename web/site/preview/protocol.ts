// What the page and the worker that plays effects say to each other.
import type { WorkerKind } from '../worker-client.js';
import type { Playable } from '../workspace.js';
import type { Camera, Marks } from './camera.js';
import type { Ground, Team } from './palette.js';

/** What playing an effect through has shown. */
export interface Survey {
  /** Until it ends, or else long enough to show it well. */
  seconds: number;
  isEndless: boolean;
  isFlat: boolean;
  isProjectile: boolean;
  /** Whether it would be lost on a dark ground. */
  isDark: boolean;
  /** Where it is seen, over all of that time. */
  marks: Marks;
  /** The moment that tells most about it. */
  best: { time: number; marks: Marks };
}

/** One picture to take. Its size is in pixels. */
export interface Shot {
  time: number;
  camera: Camera;
  width: number;
  height: number;
  ground: Ground;
  team: Team;
  hasGrid: boolean;
}

export interface Picture {
  image: ImageBitmap;
  particles: number;
  isCapped: boolean;
}

/** A slot holds the effect of one preview. */
export interface Jobs {
  /** Gives warnings, such as of a missing texture. */
  load(slot: number, playable: Playable): Promise<string[]>;
  survey(slot: number): Promise<Survey>;
  draw(slot: number, shot: Shot): Promise<Picture>;
  unload(slot: number): Promise<void>;
  thumbnail(playable: Playable): Promise<Blob>;
}

export const PREVIEW_WORKER: WorkerKind = {
  script: 'preview-worker.js',
  patienceSeconds: 20,
  tooSlow: 'This effect takes too long to play, so it was stopped.',
  dead: 'The player could not run. Reload the page to try again.',
};

/** Room for the particles of one effect. A larger one is thinned evenly. */
export const MOST_PARTICLES = 20_000;

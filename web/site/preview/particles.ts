// Reads a player's particles, for the little that framing and pacing need of them.
import { type Emitter, PARTICLE, PARTICLE_FLOATS } from '../../src/player.js';
import type { Vector } from './camera.js';

export interface Particle {
  position: Vector;
  tail: Vector;
  radius: number;
  alpha: number;
  brightness: number;
}

/** A line's width is in pixels, so this stands in for it. */
const LINE_RADIUS = 0.02;

/** Visits one in every `stride`. */
export function forEachParticle(emitter: Emitter, stride: number, visit: (particle: Particle) => void): void {
  const { particles, count, look } = emitter;
  const read = (at: number): number => particles[at] ?? 0;
  const vector = (at: number): Vector => [read(at), read(at + 1), read(at + 2)];

  for (let at = 0; at < count * PARTICLE_FLOATS; at += stride * PARTICLE_FLOATS) {
    const side = Math.max(Math.abs(read(at + PARTICLE.width)), Math.abs(read(at + PARTICLE.height)));
    visit({
      position: vector(at + PARTICLE.position),
      tail: vector(at + PARTICLE.tail),
      radius: look.primitive === 'line' ? LINE_RADIUS : side / 2,
      alpha: look.ignoresAlpha ? 1 : read(at + PARTICLE.color + 3),
      brightness: Math.max(...vector(at + PARTICLE.color)),
    });
  }
}

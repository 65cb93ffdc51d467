// Reads a player's particles, for the little that framing and pacing need of them.
import type { Player } from '../../src/player.js';
import type { Vector } from './camera.js';

export type Emitter = Player['emitters'][number];

export interface Particle {
  position: Vector;
  tail: Vector;
  radius: number;
  alpha: number;
  brightness: number;
}

/** Where psk_particle has its members, in floats. */
const AT = { position: 0, tail: 3, color: 6, alpha: 9, width: 10, height: 11, next: 13 };
/** A line's width is in pixels, so this stands in for it. */
const LINE_RADIUS = 0.02;

/** Visits one in every `stride`. */
export function forEachParticle(emitter: Emitter, stride: number, visit: (particle: Particle) => void): void {
  const { particles, count, look } = emitter;
  const read = (at: number): number => particles[at] ?? 0;
  const vector = (at: number): Vector => [read(at), read(at + 1), read(at + 2)];

  for (let at = 0; at < count * AT.next; at += stride * AT.next) {
    const side = Math.max(Math.abs(read(at + AT.width)), Math.abs(read(at + AT.height)));
    visit({
      position: vector(at + AT.position),
      tail: vector(at + AT.tail),
      radius: look.primitive === 'line' ? LINE_RADIUS : side / 2,
      alpha: look.ignoresAlpha ? 1 : read(at + AT.alpha),
      brightness: Math.max(...vector(at + AT.color)),
    });
  }
}

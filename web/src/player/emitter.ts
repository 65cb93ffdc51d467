// Views of a psk_emitter in the module's memory.
import type { Handle } from './handle.js';
import type { Look } from './look.js';
import type { Pointer } from './module.js';

/** How many numbers each particle has in an emitter's `particles`. */
export const PARTICLE_FLOATS = 13;

/** Where each value starts among a particle's numbers. They are in world units, with Y up. */
export const PARTICLE = {
  position: 0,
  /** A line's other end. */
  tail: 3,
  /** Red, green, blue and alpha, from 0 to 1. */
  color: 6,
  /** Below 0 if flipped. A line's width is in pixels. */
  width: 10,
  height: 11,
  /** Degrees, clockwise on the screen. */
  angle: 12,
} as const;

/**
 * The live particles of an effect, or of one of its children. The arrays are views of the player's memory, so read
 * them from the emitter in each frame: loading an effect or making a player may empty one that was kept.
 */
export interface Emitter {
  readonly look: Look;
  /** How many particles are alive. */
  readonly count: number;
  /** The most that `count` can be. */
  readonly capacity: number;
  /** PARTICLE_FLOATS numbers for each of `capacity` particles, of which the first `count` are alive. */
  readonly particles: Float32Array;
  /** For each particle, an index into `look.textures`. */
  readonly frames: Uint32Array;
  /** How many particles each stands for, which is 1 unless the player is capped. */
  readonly weight: number;
  /** Where the model stands. */
  readonly position: Float32Array;
  /** The unit vector along which the model's +Z points. */
  readonly heading: Float32Array;
  readonly showsModel: boolean;
}

/** The members of psk_emitter, in words. web/native/player.c asserts them. */
const WORD = { effect: 0, particles: 1, count: 2, weight: 4, position: 6, heading: 9, showsModel: 12 };

interface Views {
  particles: Float32Array;
  frames: Uint32Array;
  weight: DataView;
  position: Float32Array;
  heading: Float32Array;
}

export class EmitterView implements Emitter {
  readonly look: Look;
  readonly capacity: number;
  readonly #handle: Handle;
  readonly #index: number;
  readonly #frames: Pointer;
  readonly #address: Pointer;
  #views: Views;
  #changesAtFrames = -1;

  constructor(handle: Handle, index: number) {
    const { module, address: player } = handle;

    this.#handle = handle;
    this.#index = index;
    this.#address = module.c.psk_player_emitter(player, index);
    this.look = handle.effect.looks.get(module.word(this.#address, WORD.effect)) as Look;
    this.capacity = module.c.emitter_capacity(player, index);
    this.#frames = handle.allocate(this.capacity * Uint32Array.BYTES_PER_ELEMENT);
    this.#views = this.#makeViews();
    this.#views.frames.fill(0);
  }

  get count(): number {
    return this.#word(WORD.count);
  }

  get particles(): Float32Array {
    return this.#currentViews().particles;
  }

  get frames(): Uint32Array {
    const { module, address, changes } = this.#handle;

    if (this.look.textures.length > 1 && this.#changesAtFrames !== changes) {
      module.c.psk_player_frames(address, this.#index, this.#frames, this.capacity);
      this.#changesAtFrames = changes;
    }
    return this.#currentViews().frames;
  }

  get weight(): number {
    return this.#currentViews().weight.getFloat64(0, true);
  }

  get position(): Float32Array {
    return this.#currentViews().position;
  }

  get heading(): Float32Array {
    return this.#currentViews().heading;
  }

  get showsModel(): boolean {
    // A bool is the word's first byte.
    return (this.#word(WORD.showsModel) & 0xff) !== 0;
  }

  #word(index: number): number {
    this.#handle.checkAlive();
    return this.#handle.module.word(this.#address, index);
  }

  #currentViews(): Views {
    this.#handle.checkAlive();
    if (this.#views.position.length === 0) {
      this.#views = this.#makeViews();
    }
    return this.#views;
  }

  #makeViews(): Views {
    const { buffer } = this.#handle.module.c.memory;

    return {
      particles: new Float32Array(buffer, this.#word(WORD.particles), this.capacity * PARTICLE_FLOATS),
      frames: new Uint32Array(buffer, this.#frames, this.capacity),
      weight: new DataView(buffer, this.#address + 4 * WORD.weight),
      position: new Float32Array(buffer, this.#address + 4 * WORD.position, 3),
      heading: new Float32Array(buffer, this.#address + 4 * WORD.heading, 3),
    };
  }
}

// pskit/player: plays resolved psjson with the C library's simulator, and draws nothing.
import { type Effect, OpenEffect } from './player/effect.js';
import { type Emitter, EmitterView } from './player/emitter.js';
import { Handle } from './player/handle.js';
import type { Exports } from './player/module.js';

export { type Effect, loadEffect, parseEffect, type Summary } from './player/effect.js';
export { type Emitter, PARTICLE, PARTICLE_FLOATS } from './player/emitter.js';
export type { Blend, Locate, Look } from './player/look.js';
export { setWasmUrl } from './player/module.js';

export interface PlayerOptions {
  /** The same seed plays the same. By default an effect's first player has 1, its second 2, and so on. */
  seed?: number | undefined;
  /** Room for about this many, up to the default of 500,000. An effect that needs more is thinned: see `isCapped`. */
  maxParticles?: number | undefined;
}

const MOST_PARTICLES = 500_000;

function checkWhole(name: string, value: number, least: number): void {
  if (!Number.isSafeInteger(value) || value < least) {
    throw new RangeError(`${name} must be a whole number from ${least} up, not ${value}`);
  }
}

function checkFinite(method: string, a: number, b = 0, c = 0): void {
  if (!Number.isFinite(a) || !Number.isFinite(b) || !Number.isFinite(c)) {
    throw new RangeError(`${method}() takes finite numbers`);
  }
}

function emittersOf(handle: Handle): Emitter[] {
  const { c } = handle.module;
  const emitters = [];

  for (let place = 0; c.psk_player_emitter(handle.address, place) !== 0; place++) {
    emitters.push(new EmitterView(handle, c.psk_player_draw_order(handle.address, place)));
  }
  return emitters;
}

/** One playing of an effect. It starts at the origin, facing +Z, and takes all its memory when it is made. */
export class Player {
  /** The effect and its children, in the order of drawing. The list never changes. */
  readonly emitters: readonly Emitter[];
  readonly #handle: Handle;
  readonly #c: Exports;

  constructor(
    readonly effect: Effect,
    options: PlayerOptions = {},
  ) {
    if (!(effect instanceof OpenEffect)) {
      throw new TypeError('a Player takes an effect: await loadEffect() or parseEffect()');
    }

    const { seed = ++effect.playersMade, maxParticles = MOST_PARTICLES } = options;
    const most = Math.min(maxParticles, MOST_PARTICLES);

    checkWhole('seed', seed, 0);
    checkWhole('maxParticles', most, 1);
    this.#c = effect.module.c;
    this.#handle = new Handle(effect, seed, most);
    this.#c.psk_player_set_interpolation(this.#handle.address, true);
    this.emitters = emittersOf(this.#handle);
  }

  /** No particle is alive, and none will be born. */
  get isDone(): boolean {
    return this.#c.psk_player_is_done(this.#handle.address) !== 0;
  }

  /** The effect is a projectile that has reached its target. It stays so until a restart. */
  get hasArrived(): boolean {
    return this.#c.psk_player_has_arrived(this.#handle.address) !== 0;
  }

  /** The effect, or a step, has been past a limit, so what is played is an estimate. */
  get isCapped(): boolean {
    return this.#c.psk_player_is_capped(this.#handle.address) !== 0;
  }

  /** Moves the effect. A projectile sets off from where it is at its first step. */
  place(x: number, y: number, z = 0): void {
    checkFinite('place', x, y, z);
    this.#c.psk_player_place(this.#handle.address, x, y, z);
  }

  /** Turns it about Y, so that its +Z points along (sin, 0, cos) of the angle. */
  turn(degrees: number): void {
    checkFinite('turn', degrees);
    this.#c.psk_player_turn(this.#handle.address, degrees);
  }

  /** Gives a projectile its target, before its first step. Otherwise it flies 10 units ahead. */
  aim(x: number, y: number, z = 0): void {
    checkFinite('aim', x, y, z);
    this.#c.psk_player_aim(this.#handle.address, x, y, z);
  }

  /** Each part is from 0 to 1. Until this is called, an effect that takes a team's colour is red. */
  setTeamColor(red: number, green: number, blue: number): void {
    checkFinite('setTeamColor', red, green, blue);
    this.#c.psk_player_set_team_color(this.#handle.address, red, green, blue);
  }

  /** It is day at first, or night for an effect that is shown only then. */
  setNight(isNight: boolean): void {
    this.#c.psk_player_set_night(this.#handle.address, isNight);
  }

  /** Plays any time from 0 up. An effect with a tick is shown between its last two, so that it moves smoothly. */
  step(seconds: number): void {
    if (!Number.isFinite(seconds) || seconds < 0) {
      throw new RangeError(`step() takes a time in seconds from 0 up, not ${seconds}`);
    }
    this.#c.psk_player_step(this.#handle.address, seconds);
    this.#handle.changes++;
  }

  /** Ends emission. The live particles play on. */
  stop(): void {
    this.#c.psk_player_stop(this.#handle.address);
  }

  /** Clears the particles, and starts again with the same seed, place, turn, target and team colour. */
  restart(): void {
    this.#c.psk_player_restart(this.#handle.address);
  }

  /** Frees its memory now, which otherwise waits for the garbage collector. Any other use then throws. */
  dispose(): void {
    this.#handle.dispose();
  }
}

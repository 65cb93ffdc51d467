// Owns a psk_player's memory.
import type { OpenEffect } from './effect.js';
import { allocated, type Exports, type Module, type Pointer } from './module.js';

interface Owned {
  c: Exports;
  player: Pointer;
  blocks: Pointer[];
}

function free({ c, player, blocks }: Owned): void {
  c.psk_player_free(player);
  blocks.forEach((block) => c.free(block));
}

const forgotten = new FinalizationRegistry(free);

/** A player and its emitters share this, so the memory lasts until dispose(), or until all of them are forgotten. */
export class Handle {
  readonly module: Module;
  /** Goes up whenever the particles change. */
  changes = 0;
  readonly #owned: Owned;
  #isFreed = false;

  /** It holds the effect, which must outlast the player. */
  constructor(
    readonly effect: OpenEffect,
    seed: number,
    most: number,
  ) {
    const { c } = (this.module = effect.module);

    this.#owned = { c, player: allocated(c.new_player(effect.address, seed, most)), blocks: [] };
    forgotten.register(this, this.#owned, this);
  }

  get address(): Pointer {
    this.checkAlive();
    return this.#owned.player;
  }

  checkAlive(): void {
    if (this.#isFreed) {
      throw new Error('this player cannot be used after dispose()');
    }
  }

  /** A block that is freed with the player. */
  allocate(size: number): Pointer {
    const block = allocated(this.module.c.malloc(size));

    this.#owned.blocks.push(block);
    return block;
  }

  dispose(): void {
    if (!this.#isFreed) {
      this.#isFreed = true;
      forgotten.unregister(this);
      free(this.#owned);
    }
  }
}

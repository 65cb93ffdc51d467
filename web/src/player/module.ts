// Loads player.wasm, which is libpskit-play and web/native/player.c. All effects share one instance.
import { absoluteUrl, readUrl } from './read.js';

/** An address in the module's memory, or 0 for NULL. */
export type Pointer = number;
type CBool = 0 | 1;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(block: Pointer): void;

  psk_file_size_limit(): number;
  psk_open_memory(bytes: Pointer, size: number, name: Pointer, options: Pointer): Pointer;
  psk_error(file: Pointer): Pointer;
  psk_effect_at(file: Pointer, index: number): Pointer;
  psk_close(file: Pointer): void;
  psk_summarize(effect: Pointer, summary: Pointer): CBool;
  child_effect(effect: Pointer, index: number): Pointer;
  setting_text(effect: Pointer, name: Pointer): Pointer;
  setting_number(effect: Pointer, name: Pointer, part: number): number;
  frame_path(effect: Pointer, flipbook: number, index: number): Pointer;

  new_player(effect: Pointer, seed: number, most: number): Pointer;
  emitter_capacity(player: Pointer, index: number): number;
  psk_player_place(player: Pointer, x: number, y: number, z: number): void;
  psk_player_turn(player: Pointer, degrees: number): void;
  psk_player_aim(player: Pointer, x: number, y: number, z: number): void;
  psk_player_set_night(player: Pointer, isNight: boolean): void;
  psk_player_set_team_color(player: Pointer, red: number, green: number, blue: number): void;
  psk_player_set_interpolation(player: Pointer, isOn: boolean): void;
  psk_player_restart(player: Pointer): void;
  psk_player_stop(player: Pointer): void;
  psk_player_step(player: Pointer, seconds: number): void;
  psk_player_emitter(player: Pointer, index: number): Pointer;
  psk_player_draw_order(player: Pointer, place: number): number;
  psk_player_frames(player: Pointer, emitter: number, images: Pointer, room: number): number;
  psk_player_has_arrived(player: Pointer): CBool;
  psk_player_is_done(player: Pointer): CBool;
  psk_player_is_capped(player: Pointer): CBool;
  psk_player_free(player: Pointer): void;
}

/** Throws if an allocation has failed. */
export function allocated(result: Pointer): Pointer {
  if (result === 0) {
    throw new RangeError('pskit is out of memory: dispose of the players that are no longer used');
  }
  return result;
}

export class Module {
  #words = new Uint32Array();

  constructor(readonly c: Exports) {}

  /** All of the memory. When that grows, every view of it becomes empty. */
  get words(): Uint32Array {
    if (this.#words.length === 0) {
      this.#words = new Uint32Array(this.c.memory.buffer);
    }
    return this.#words;
  }

  /** A word of the struct at `address`. */
  word(address: Pointer, index: number): number {
    return this.words[(address >>> 2) + index] ?? 0;
  }

  text(address: Pointer): string | undefined {
    const bytes = new Uint8Array(this.c.memory.buffer, address);

    return address === 0 ? undefined : new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Lends `use` a copy of the bytes in the module's memory, with a NUL after them. */
  lend<Result>(content: string | Uint8Array, use: (address: Pointer, size: number) => Result): Result {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const address = allocated(this.c.malloc(bytes.length + 1));

    try {
      new Uint8Array(this.c.memory.buffer, address, bytes.length + 1).fill(0, bytes.length).set(bytes);
      return use(address, bytes.length);
    } finally {
      this.c.free(address);
    }
  }
}

/** WASI's ENOSYS. */
const NOT_SUPPORTED = 52;
/** Where emscripten's setjmp() keeps a function's second result. */
let secondResult = 0;

const imports = {
  env: {
    emscripten_notify_memory_growth: () => undefined,
    getTempRet0: () => secondResult,
    setTempRet0: (value: number) => (secondResult = value),
  },
  // jansson asks the system for a seed for its hashes, and does without.
  wasi_snapshot_preview1: new Proxy({}, { get: () => () => NOT_SUPPORTED }),
};

let wasmUrl: string | URL | undefined;
let loading: Promise<Module> | undefined;

/** Says where player.wasm is, if a bundler has not left it beside the script. Call it before an effect is loaded. */
export function setWasmUrl(url: string | URL): void {
  wasmUrl = url;
}

async function instantiate(): Promise<Module> {
  try {
    const url = await absoluteUrl(wasmUrl ?? new URL('./player.wasm', import.meta.url));
    const { instance } = await WebAssembly.instantiate(await readUrl(url), imports);
    const c = instance.exports as unknown as Exports;

    c._initialize();
    return new Module(c);
  } catch (cause) {
    loading = undefined;
    throw new Error(
      `pskit's player cannot start (${cause instanceof Error ? cause.message : cause}); ` +
        'put player.wasm beside the script, or call setWasmUrl()',
      { cause },
    );
  }
}

/** A load that fails is tried again by the next call. */
export function loadModule(): Promise<Module> {
  return (loading ??= Promise.resolve().then(instantiate));
}

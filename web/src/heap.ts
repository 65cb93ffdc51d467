/** C's data, as the functions that pskit.wasm imports see it: pointers into its memory, and errno. */
import { decodeName, encodeName } from './names.js';
import { systemError } from './system.js';

/** WASI's numbers, which are emscripten's too. Any other failure is an EIO. */
export const ERRNO = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EILSEQ: 25, EINVAL: 28, EIO: 29,
  EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENODEV: 43, ENOENT: 44, ENOMEM: 48, ENOSPC: 51,
  ENOSYS: 52, ENOTDIR: 54, ENOTEMPTY: 55, ENOTSUP: 58, ENXIO: 60, EPERM: 63, EPIPE: 64, EROFS: 69, ESPIPE: 70,
  ESTALE: 72, ETXTBSY: 74, EXDEV: 75,
} as const;

/** Wraps a function for C, which gets 0 or the errno of what it throws. An error with no code is a bug, and goes on. */
export function withErrno<Args extends unknown[]>(work: (...args: Args) => void): (...args: Args) => number {
  return (...args) => {
    try {
      work(...args);
      return 0;
    } catch (error) {
      const code = (error as { code?: unknown }).code;
      if (typeof code !== 'string') throw error;
      return code in ERRNO ? ERRNO[code as keyof typeof ERRNO] : ERRNO.EIO;
    }
  };
}

/** The texts one after another, each with its NUL. */
export function packTexts(texts: readonly string[]): Uint8Array {
  return encodeName(texts.map((text) => `${text}\0`).join(''));
}

/** A view must not be kept, since the memory may grow. It never passes 2 GiB, so no pointer is negative. */
export class Heap {
  readonly #memory: () => WebAssembly.Memory;

  /** The imports are made before the instance, so its memory is asked for when it is needed. */
  constructor(memory: () => WebAssembly.Memory) {
    this.#memory = memory;
  }

  get view(): DataView {
    return new DataView(this.#memory().buffer);
  }

  bytes(at: number, size?: number): Uint8Array {
    return new Uint8Array(this.#memory().buffer, at, size);
  }

  number(at: number): number {
    return this.view.getUint32(at, true);
  }

  setNumber(at: number, value: number): void {
    this.view.setUint32(at, value, true);
  }

  text(at: number): string {
    const rest = this.bytes(at);
    return decodeName(rest.subarray(0, rest.indexOf(0)));
  }

  setText(at: number, room: number, text: string): void {
    const bytes = packTexts([text]);
    if (bytes.length > room) throw systemError('ENAMETOOLONG');
    this.bytes(at).set(bytes);
  }
}

/** What emscripten's C library imports: WASI's arguments, environment, standard streams and exit, and a little more. */
import { ERRNO, packTexts, withErrno, type Heap } from './heap.js';
import type { Stream, System } from './system.js';

const POINTER_SIZE = 4;
const NANOSECONDS_IN_A_MILLISECOND = 1_000_000n;

/** Thrown through the module to end it. */
export class Exit extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`exit(${status})`);
    this.status = status;
  }
}

/** WASI hands over a list of texts in two calls: one for its sizes, and one to fill the room made for it. */
function textList(heap: Heap, name: string, texts: readonly string[]): WebAssembly.ModuleImports {
  const packed = packTexts(texts);
  return {
    [`${name}_sizes_get`]: withErrno((count: number, size: number) => {
      heap.setNumber(count, texts.length);
      heap.setNumber(size, packed.length);
    }),
    [`${name}_get`]: withErrno((pointers: number, room: number) => {
      heap.bytes(room).set(packed);
      for (let i = 0, at = 0; i < texts.length; i++, at = packed.indexOf(0, at) + 1) {
        heap.setNumber(pointers + i * POINTER_SIZE, room + at);
      }
    }),
  };
}

/** The buffers of an array of iovec, less the empty ones. */
function buffersAt(heap: Heap, vectors: number, count: number): Uint8Array[] {
  return Array.from({ length: count }, (_, i) => vectors + 2 * i * POINTER_SIZE)
    .map((vector) => heap.bytes(heap.number(vector), heap.number(vector + POINTER_SIZE)))
    .filter((buffer) => buffer.length > 0);
}

export function wasiImports(heap: Heap, args: readonly string[], system: System): WebAssembly.ModuleImports {
  const variables = Object.entries(system.environment).filter(([, value]) => value !== undefined);
  return {
    ...textList(heap, 'args', args),
    ...textList(heap, 'environ', variables.map(([name, value]) => `${name}=${value}`)),
    // Filling a second buffer could wait for input that comes only once the first is answered.
    fd_read: withErrno((_stream: number, vectors: number, count: number, size: number) => {
      const [first] = buffersAt(heap, vectors, count);
      heap.setNumber(size, first ? system.read(first) : 0);
    }),
    fd_write: withErrno((stream: Stream, vectors: number, count: number, size: number) => {
      const buffers = buffersAt(heap, vectors, count);
      for (const buffer of buffers) system.write(stream, buffer);
      heap.setNumber(size, buffers.reduce((sum, buffer) => sum + buffer.length, 0));
    }),
    // libxml2 and jansson seed their hashes with the time.
    clock_time_get: withErrno((_clock: number, _precision: bigint, time: number) => {
      heap.view.setBigUint64(time, BigInt(Date.now()) * NANOSECONDS_IN_A_MILLISECOND, true);
    }),
    fd_seek: () => ERRNO.ESPIPE,
    fd_close: () => 0,
    proc_exit: (status: number) => {
      throw new Exit(status);
    },
  };
}

export function emscriptenImports(): WebAssembly.ModuleImports {
  const refuse = (): number => -ERRNO.ENOSYS;
  let secondResult = 0;
  return {
    // setjmp()'s helpers pass a second result through these.
    getTempRet0: () => secondResult,
    setTempRet0: (value: number) => void (secondResult = value),
    // Heap keeps no view that this would spoil.
    emscripten_notify_memory_growth: () => undefined,
    // libxml2 has code to open files, but is only ever given text.
    __syscall_getcwd: refuse,
    __syscall_fstat64: refuse,
    __syscall_fstatat64: refuse,
    __syscall_lstat64: refuse,
    __syscall_stat64: refuse,
  };
}

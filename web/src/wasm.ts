/** Runs a tool's command line in pskit.wasm. The module is compiled once, and each run has an instance of its own. */
import { Heap } from './heap.js';
import { Handles, systemImports } from './imports.js';
import { MemoryFiles, type FileSource } from './memory-files.js';
import type { Stream, System } from './system.js';
import { emscriptenImports, Exit, wasiImports } from './wasi.js';

export type Tool = 'pslint' | 'psconv' | 'psdump' | 'psedit' | 'psview';

export interface Host {
  /** By paths that start from `cwd`, or are absolute. They are never changed. */
  files: FileSource;
  /** The working folder, which is /work unless it is given. */
  cwd?: string;
  stdin?: Uint8Array;
}

export interface RunResult {
  status: number;
  stdout: Uint8Array;
  stderr: Uint8Array;
  /** The files that the tool made or changed, by paths that start from `cwd`, or absolute ones outside it. */
  written: Map<string, Uint8Array>;
}

interface Exports {
  memory: WebAssembly.Memory;
  _start(): void;
}

/** The tools' exit code for a run that could not be carried out. */
const FAILED = 2;

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL('./pskit.wasm', import.meta.url);
  if (url.protocol === 'file:' && typeof process === 'object') {
    // In a variable, the name is hidden from bundlers, which would look for the module in a browser too.
    const name = 'node:fs/promises';
    const fs = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as typeof import('node:fs/promises');
    return WebAssembly.compile(await fs.readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: HTTP status ${response.status}`);
  // Streaming is refused unless the server names this type, which not all do.
  return response.headers.get('Content-Type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Fetches and compiles the module, as the first run would. After a failure, the next call tries again. */
export function load(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** Running out of the engine's own stack is a RangeError, or in Firefox an InternalError. */
function isCrash(error: unknown): boolean {
  return ['RuntimeError', 'RangeError', 'InternalError'].includes((error as Error).name);
}

/** Gives the exit code. A trap, or running out of stack, ends the run with a message, and harms no other. */
export async function execute(tool: Tool, args: readonly string[], system: System): Promise<number> {
  if (args.some((arg) => arg.includes('\0'))) throw new TypeError(`an argument of ${tool} has a NUL character`);

  const handles = new Handles();
  const heap = new Heap(() => exports.memory);
  const instance = await WebAssembly.instantiate(await load(), {
    env: { ...emscriptenImports(), ...systemImports(heap, system, handles) },
    wasi_snapshot_preview1: wasiImports(heap, [tool, ...args], system),
  });
  const exports = instance.exports as unknown as Exports;
  try {
    exports._start();
    return 0;
  } catch (error) {
    if (error instanceof Exit) return error.status;
    if (!isCrash(error)) throw error;
    system.write(2, new TextEncoder().encode(`${tool}: stopped by an internal error: ${String(error)}\n`));
    return FAILED;
  } finally {
    handles.closeFiles();
  }
}

function join(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Runs a tool on files in memory. */
export async function run(tool: Tool, args: readonly string[], host: Host): Promise<RunResult> {
  const files = new MemoryFiles(host.files, host.cwd ?? '/work');
  const output: Record<Stream, Uint8Array[]> = { 1: [], 2: [] };
  let unread = host.stdin ?? new Uint8Array();
  const status = await execute(tool, args, {
    files,
    environment: {},
    isWindows: false,
    expandWildcards: () => [],
    read(into) {
      const part = unread.subarray(0, into.length);
      into.set(part);
      unread = unread.subarray(part.length);
      return part.length;
    },
    write: (stream, bytes) => void output[stream].push(bytes.slice()),
    isTerminal: () => false,
  });
  return { status, stdout: join(output[1]), stderr: join(output[2]), written: files.written };
}

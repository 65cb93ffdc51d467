/** Between the paths and errors of the tools and those of Node. */
import path from 'node:path';
import { encodeName } from '../names.js';
import { systemError } from '../system.js';

export const isWindows = process.platform === 'win32';

const LONE_SURROGATE = /\p{Surrogate}/u;

/** The name of an error's errno, such as "ENOENT". */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** After a colon comes a hidden stream of a file, and the other signs are wildcards to Windows. */
export function isWindowsName(name: string): boolean {
  return !/[:*?"<>|]/.test(name.replace(/^[a-z]:/i, ''));
}

/** A path as Windows gives it, in the tools' form: "C:/a/b" or "//server/share/a". */
export function fromWindowsPath(given: string): string {
  const plain = given.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\/, '');

  return path.win32.normalize(plain).replaceAll('\\', '/').replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** A path as Node's functions take it. Throws ENOENT for one that nothing on Windows can have. */
export function nodePath(name: string): string | Buffer {
  if (!isWindows) return LONE_SURROGATE.test(name) ? Buffer.from(encodeName(name)) : name;
  if (name.startsWith('//./')) throw systemError('ENXIO');
  if (!isWindowsName(name)) throw systemError('ENOENT');
  return name;
}

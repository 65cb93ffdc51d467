import { counted } from '../words.js';
import { LIMITS } from './limits.js';

/** A file as it was dropped or picked, with its path from the top of what was dropped. Nothing is read yet. */
export interface Source {
  path: string;
  blob: Blob;
}

/** A file of a folder or of a zip. Only a worker can `read` it, which blocks, and throws if it cannot. */
export interface Entry {
  path: string;
  size: number;
  read(): Uint8Array;
  /** The same, where many reads at once are faster than one by one. */
  readAsync?(): Promise<Uint8Array>;
}

export function checkFileCount(count: number): void {
  if (count > LIMITS.files) {
    throw new Error(`There are more than ${counted(LIMITS.files, 'file')}, which is too many. Open one mod at a time.`);
  }
}

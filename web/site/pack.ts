import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { counted } from './words.js';

/** More would need zip64, and a plain zip would hide the rest without a word. */
const MOST_FILES = 0xffff;

/** Without compression it is little more than a copy. */
export function packZip(files: Map<string, Uint8Array>, { compress }: { compress: boolean }): Blob {
  const parts: BlobPart[] = [];
  const zip = new Zip((failure, part) => {
    if (failure) throw failure;
    parts.push(part.slice());
  });

  if (files.size > MOST_FILES) throw new Error(`a zip holds at most ${counted(MOST_FILES, 'file')}.`);
  for (const [path, bytes] of files) {
    const entry = compress ? new ZipDeflate(path, { level: 1 }) : new ZipPassThrough(path);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return new Blob(parts, { type: 'application/zip' });
}

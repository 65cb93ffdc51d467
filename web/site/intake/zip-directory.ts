// Lists a zip's files with zip.js, which needs only the zip's directory, and none of its files, in memory.
import { BlobReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { LIMITS } from './limits.js';
import { checkFileCount } from './source.js';

export interface ZipRecord {
  name: string;
  /** The name is not UTF-8, and the zip does not say what it is. */
  isNameGuessed: boolean;
  isEncrypted: boolean;
  isLink: boolean;
  method: number;
  checksum: number | undefined;
  packedSize: number;
  size: number;
  headerStart: number;
}

/** A damaged zip may claim that all of it is its directory. */
class DirectoryReader extends BlobReader {
  override async readUint8Array(start: number, size: number): Promise<Uint8Array> {
    if (size > LIMITS.zipDirectoryBytes) throw new RangeError('the directory is too large');
    return super.readUint8Array(start, size);
  }
}

function recordOf(entry: Entry): ZipRecord {
  return {
    name: entry.filename,
    isNameGuessed: !entry.filenameUTF8 && entry.rawFilename.some((byte) => byte >= 0x80),
    isEncrypted: entry.encrypted,
    isLink: entry.symlink,
    method: entry.compressionMethod,
    checksum: entry.crc32,
    packedSize: entry.compressedSize,
    size: entry.uncompressedSize,
    headerStart: entry.offset,
  };
}

/** Undefined if the zip is damaged. */
export async function readDirectory(zip: Blob): Promise<ZipRecord[] | undefined> {
  // Or one bad name would refuse the whole zip. entries.ts leaves it out, and says so.
  const reader = new ZipReader(new DirectoryReader(zip), { strictness: 'tolerant', filenameValidation: 'tolerant' });
  const records: ZipRecord[] = [];

  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (records.push(recordOf(entry)) > LIMITS.files) break;
    }
  } catch (error) {
    if (error instanceof DOMException) throw error;
    return undefined;
  }
  checkFileCount(records.length);
  // A file starts before the zip does if the zip's start is cut off.
  return records.some(({ headerStart }) => headerStart < 0) ? undefined : records;
}

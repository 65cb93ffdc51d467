// The tools read a file in the midst of a run and cannot wait, so fflate unpacks it: zip.js only has promises.
import { Inflate, ZipPassThrough } from 'fflate';
import { megabytes } from '../words.js';
import { rangeReader, type RangeReader } from './blob.js';
import { LIMITS } from './limits.js';
import type { Notices } from './notices.js';
import type { Entry, Source } from './source.js';
import { readDirectory, type ZipRecord } from './zip-directory.js';

const STORED = 0;
const DEFLATED = 8;
/** Deflate expands at most 1,032 times, so a file that lies about its size is caught within 17 MB. */
const INFLATE_STEP = 16384;
/** What stands before each file's name, extra field and bytes. */
const HEADER = { size: 30, nameLengthAt: 26, extraLengthAt: 28 };

/** fflate gives a checksum only for a file that it is to pack. */
function crc32(bytes: Uint8Array): number {
  const file = new ZipPassThrough('');

  file.ondata = () => undefined;
  file.push(bytes, true);
  return file.crc >>> 0;
}

/** A file's bytes as they lie in the zip. */
function readPacked(read: RangeReader, { headerStart, packedSize }: ZipRecord): Uint8Array {
  const header = new DataView(read(headerStart, HEADER.size).slice().buffer);
  const skipped = header.getUint16(HEADER.nameLengthAt, true) + header.getUint16(HEADER.extraLengthAt, true);

  if (packedSize > 2 * LIMITS.assetBytes) throw new RangeError('it is far larger packed than unpacked');
  return read(headerStart + HEADER.size + skipped, packedSize);
}

/** Throws as soon as there is more than `size`. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  });

  for (let at = 0; at < packed.length; at += INFLATE_STEP) {
    stream.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
  }
  return bytes;
}

function unpack(read: RangeReader, record: ZipRecord): Uint8Array {
  const damaged = 'the zip is damaged there';
  let bytes: Uint8Array;

  if (record.method !== STORED && record.method !== DEFLATED) {
    throw new Error('it is packed by a method other than Deflate');
  }
  try {
    const packed = readPacked(read, record);
    bytes = record.method === STORED ? packed.slice(0, record.size) : inflate(packed, record.size);
  } catch (cause) {
    throw cause instanceof DOMException ? cause : new Error(damaged, { cause });
  }
  if (crc32(bytes) !== record.checksum) throw new Error(damaged);
  return bytes;
}

async function readRecords({ path, blob }: Source): Promise<ZipRecord[]> {
  if (blob.size > LIMITS.zipBytes) {
    throw new Error(`${path} is too large: it has ${megabytes(blob.size)}, and the limit is ` +
      `${megabytes(LIMITS.zipBytes)}. Unpack it, and open the folder.`);
  }
  const records = await readDirectory(blob);

  if (!records) throw new Error(`${path} is damaged, cut short or not a zip. Download it or pack it again.`);
  return records;
}

function checkRecords({ path, blob }: Source, records: ZipRecord[]): void {
  const unpacked = records.reduce((sum, record) => sum + record.size, 0);

  if (unpacked > LIMITS.bombBytes && unpacked > LIMITS.bombRatio * blob.size) {
    throw new Error(`${path} is too large: it would unpack from ${megabytes(blob.size)} to ${megabytes(unpacked)}, ` +
      'as a zip bomb does. It was not opened.');
  }
  if (records.some((record) => record.isEncrypted)) {
    throw new Error(`${path} is encrypted. Unpack it with its password, and open the folder.`);
  }
}

/** Lists the files of a zip, and unpacks none. Throws a message for the user if the zip cannot be opened. */
export async function zipEntries(source: Source, notices: Notices): Promise<Entry[]> {
  const read = rangeReader(source.blob);
  const records = await readRecords(source);

  checkRecords(source, records);
  return records.flatMap((record) => {
    const path = record.name.replaceAll('\\', '/').replace(/^(\.\/)+/, '');

    if (path === '' || path.endsWith('/')) return [];
    if (record.isLink) {
      notices.add('Left out, since a symbolic link is not followed', path);
      return [];
    }
    if (record.isNameGuessed) notices.add('The name is not UTF-8, so some of its letters may be wrong', path);
    return [{ path, size: record.size, read: () => unpack(read, record) }];
  });
}

// Reads the list of a zip's files, as PKWARE's APPNOTE lays it out. fflate's own readers need the whole zip in
// memory, and report neither passwords nor checksums.
import type { RangeReader } from './blob.js';
import { LIMITS } from './limits.js';
import { checkFileCount } from './source.js';

export interface ZipRecord {
  name: string;
  /** The name is not UTF-8, and the zip does not say what it is. */
  isNameGuessed: boolean;
  isEncrypted: boolean;
  isLink: boolean;
  method: number;
  checksum: number;
  packedSize: number;
  size: number;
  headerStart: number;
}

const END = { signature: 0x06054b50, size: 22, longestComment: 0xffff };
const ZIP64_LOCATOR = { signature: 0x07064b50, size: 20 };
const ZIP64_END_SIZE = 56;
const RECORD = { signature: 0x02014b50, size: 46 };
const HEADER = { signature: 0x04034b50, size: 30 };
const ZIP64_EXTRA = 0x0001;
const UNICODE_NAME_EXTRA = 0x7075;
const IN_ZIP64_EXTRA = 0xffffffff;
const UNIX = { typeMask: 0o170000, link: 0o120000 };

/** The upper half of code page 437, the encoding that zip has by default. */
const CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

const utf8 = new TextDecoder('utf-8', { fatal: true });

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A read past the end of a view throws the same, so all damage is a RangeError. */
function expect(condition: boolean): void {
  if (!condition) throw new RangeError('it is damaged');
}

function findDirectory(read: RangeReader, zipSize: number): { start: number; size: number } {
  const tailStart = Math.max(zipSize - ZIP64_LOCATOR.size - END.size - END.longestComment, 0);
  const tail = viewOf(read(tailStart, zipSize - tailStart));
  let end = tail.byteLength - END.size;

  while (tail.getUint32(end, true) !== END.signature) end--;
  const locator = end - ZIP64_LOCATOR.size;
  if (locator < 0 || tail.getUint32(locator, true) !== ZIP64_LOCATOR.signature) {
    return { size: tail.getUint32(end + 12, true), start: tail.getUint32(end + 16, true) };
  }
  const end64 = viewOf(read(Number(tail.getBigUint64(locator + 8, true)), ZIP64_END_SIZE));
  return { size: Number(end64.getBigUint64(40, true)), start: Number(end64.getBigUint64(48, true)) };
}

function findExtra(extras: Uint8Array, id: number): Uint8Array | undefined {
  const view = viewOf(extras);

  for (let at = 0; at + 4 <= extras.length; ) {
    const next = at + 4 + view.getUint16(at + 2, true);
    if (view.getUint16(at, true) === id) return extras.subarray(at + 4, next);
    at = next;
  }
  return undefined;
}

/** Many programs write UTF-8 without setting its flag, so the bytes decide. */
function decodeName(plain: Uint8Array, extras: Uint8Array): Pick<ZipRecord, 'name' | 'isNameGuessed'> {
  try {
    return { name: utf8.decode(findExtra(extras, UNICODE_NAME_EXTRA)?.subarray(5) ?? plain), isNameGuessed: false };
  } catch {
    const letters = Array.from(plain, (byte) => CP437[byte - 128] ?? String.fromCharCode(byte));
    return { name: letters.join(''), isNameGuessed: true };
  }
}

function parseRecord(fixed: DataView, name: Uint8Array, extras: Uint8Array): ZipRecord {
  const wide = viewOf(findExtra(extras, ZIP64_EXTRA) ?? new Uint8Array());
  let widened = 0;
  const numberAt = (at: number): number => {
    const value = fixed.getUint32(at, true);
    return value === IN_ZIP64_EXTRA ? Number(wide.getBigUint64(8 * widened++, true)) : value;
  };

  return {
    ...decodeName(name, extras),
    isEncrypted: (fixed.getUint16(8, true) & 1) !== 0,
    isLink: (fixed.getUint16(40, true) & UNIX.typeMask) === UNIX.link,
    method: fixed.getUint16(10, true),
    checksum: fixed.getUint32(16, true),
    // In the order that the zip64 field has them.
    size: numberAt(24),
    packedSize: numberAt(20),
    headerStart: numberAt(42),
  };
}

/** Throws a RangeError if the zip is damaged. */
export function readDirectory(read: RangeReader, zipSize: number): ZipRecord[] {
  const { start, size } = findDirectory(read, zipSize);
  expect(start + size <= zipSize && size <= LIMITS.zipDirectoryBytes);
  const directory = read(start, size);
  const records: ZipRecord[] = [];

  for (let at = 0; at < size; ) {
    const fixed = viewOf(directory.subarray(at, at + RECORD.size));
    expect(fixed.getUint32(0, true) === RECORD.signature);
    const nameEnd = at + RECORD.size + fixed.getUint16(28, true);
    const extrasEnd = nameEnd + fixed.getUint16(30, true);
    const name = directory.subarray(at + RECORD.size, nameEnd);
    checkFileCount(records.push(parseRecord(fixed, name, directory.subarray(nameEnd, extrasEnd))));
    at = extrasEnd + fixed.getUint16(32, true);
  }
  return records;
}

/** A file's bytes as they lie in the zip. Throws a RangeError if the zip is damaged. */
export function readPacked(read: RangeReader, record: ZipRecord): Uint8Array {
  const header = viewOf(read(record.headerStart, HEADER.size));
  expect(header.getUint32(0, true) === HEADER.signature && record.packedSize <= 2 * LIMITS.assetBytes);
  const start = record.headerStart + HEADER.size + header.getUint16(26, true) + header.getUint16(28, true);
  return read(start, record.packedSize);
}

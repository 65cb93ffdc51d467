/** Between a file's bytes and the editor's text, so that an edit changes no byte that it does not touch. */
import { type ChangeDesc, MapMode, Text } from '@codemirror/state';

import type { Place } from '../route.js';

export interface TextFile {
  bytes: Uint8Array;
  doc: Text;
  hasBom: boolean;
  hasStrayBytes: boolean;
  /** The commonest line end, which new lines get. */
  lineEnd: string;
  /** The other line ends, by their position in `doc`. */
  otherLineEnds: Map<number, string>;
}

/** A byte that is not UTF-8 is held as a lone surrogate, U+DC00 plus the byte, as in Python's surrogateescape. */
export const STRAY_BYTE = /[\udc80-\udcff]/u;
export const STRAY_BASE = 0xdc00;

const BOM = '\ufeff';
const LINE_END = /\r\n?|\n/g;
const MOST_MIB = 16;
const SNIFFED_BYTES = 512;

const strictDecoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function startsWith(bytes: Uint8Array, prefix: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, prefix.length)) === prefix;
}

/** Why these bytes cannot be edited as text, if they cannot. */
export function whyNotText(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, 'bplist')) {
    return 'This is a binary plist, which pskit does not read. “plutil -convert xml1” turns it into XML.';
  }
  if (startsWith(bytes, '\xff\xfe') || startsWith(bytes, '\xfe\xff')) {
    return 'This file is saved as UTF-16 or UTF-32. Save it as UTF-8 to edit it here.';
  }
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return 'This file is not UTF-8 text, so it cannot be edited here.';
  if (bytes.length > MOST_MIB << 20) return `This file is over ${MOST_MIB} MiB, which is too large to edit here.`;
  return undefined;
}

function decodeStrictly(bytes: Uint8Array): string | undefined {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

function sequenceLength(lead: number): number {
  if (lead >= 0xf0) return 4;
  return lead >= 0xe0 ? 3 : 2;
}

function decodeWithStrayBytes(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at] ?? 0;
    const length = sequenceLength(lead);
    const character = lead >= 0xc2 ? decodeStrictly(bytes.subarray(at, at + length)) : undefined;
    text += character ?? String.fromCharCode(lead < 0x80 ? lead : STRAY_BASE + lead);
    at += character ? length : 1;
  }
  return text;
}

function encodeWithStrayBytes(text: string): Uint8Array {
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(3 * text.length);
  let size = 0;
  text.split(new RegExp(`(${STRAY_BYTE.source})`, 'u')).forEach((part, index) => {
    if (index % 2 === 0) size += encoder.encodeInto(part, bytes.subarray(size)).written;
    else bytes[size++] = part.charCodeAt(0) - STRAY_BASE;
  });
  return bytes.slice(0, size);
}

function commonest(lineEnds: string[]): string {
  const countOf = (wanted: string): number => lineEnds.filter((end) => end === wanted).length;
  return ['\n', '\r\n', '\r'].reduce((best, end) => (countOf(end) > countOf(best) ? end : best));
}

export function decode(bytes: Uint8Array): TextFile {
  const valid = decodeStrictly(bytes);
  const whole = valid ?? decodeWithStrayBytes(bytes);
  const hasBom = whole.startsWith(BOM);
  const text = hasBom ? whole.slice(BOM.length) : whole;
  const doc = Text.of(text.split(LINE_END));
  const lineEnds: string[] = text.match(LINE_END) ?? [];
  const lineEnd = commonest(lineEnds);
  const otherLineEnds = new Map<number, string>();
  lineEnds.forEach((end, index) => {
    if (end !== lineEnd) otherLineEnds.set(doc.line(index + 1).to, end);
  });
  return { bytes, doc, hasBom, hasStrayBytes: valid === undefined, lineEnd, otherLineEnds };
}

/** The bytes of `doc`, which `changes` made of the file's text. */
export function encode(file: TextFile, doc: Text, changes: ChangeDesc): Uint8Array {
  if (doc.eq(file.doc)) return file.bytes;
  const kept = new Map<number | null, string>();
  for (const [position, end] of file.otherLineEnds) kept.set(changes.mapPos(position, 1, MapMode.TrackAfter), end);
  const text = doc.toString().replace(/\n/g, (_, position: number) => kept.get(position) ?? file.lineEnd);
  return encodeWithStrayBytes(file.hasBom ? BOM + text : text);
}

/** pslint counts a character at each byte that does not continue a UTF-8 sequence. */
function columnsOf(character: string): number {
  return /[\udc80-\udcbf]/u.test(character) ? 0 : 1;
}

/** The position in `doc`, in UTF-16 units, of a place that pslint gives. One beyond the text is brought into it. */
export function positionOf(doc: Text, place: Place): number {
  if (place.line > doc.lines) return doc.length;
  const line = doc.line(Math.max(1, place.line));
  let position = line.from;
  let column = 1;
  for (const character of line.text) {
    column += columnsOf(character);
    if (column > place.column) break;
    position += character.length;
  }
  return position;
}

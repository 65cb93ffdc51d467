/**
 * File names between bytes and text. On Linux a name need not be UTF-8, so each byte that is not becomes a lone
 * surrogate, from U+DC80 to U+DCFF, as in Python, and the name comes back whole.
 */

const ESCAPE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const LONGEST_CHARACTER = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function decodeStrictly(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

function firstCharacter(bytes: Uint8Array): { text: string; size: number } {
  for (let size = 1; size <= LONGEST_CHARACTER; size++) {
    const text = decodeStrictly(bytes.subarray(0, size));
    if (text !== undefined) return { text, size };
  }
  return { text: String.fromCharCode(ESCAPE + (bytes[0] ?? 0)), size: 1 };
}

export function decodeName(bytes: Uint8Array): string {
  const whole = decodeStrictly(bytes);
  if (whole !== undefined) return whole;

  let name = '';
  for (let at = 0; at < bytes.length; ) {
    const { text, size } = firstCharacter(bytes.subarray(at));
    name += text;
    at += size;
  }
  return name;
}

export function encodeName(name: string): Uint8Array {
  if (!ESCAPED_BYTE.test(name)) return encoder.encode(name);

  const parts = name.split(ESCAPED_BYTE);
  return Uint8Array.from(
    parts.flatMap((part) => (ESCAPED_BYTE.test(part) ? [part.charCodeAt(0) - ESCAPE] : [...encoder.encode(part)])),
  );
}

/** Workers have it, but the DOM's types do not. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read is a round trip to the browser, so a zip's small files are read many at a time. */
const READ_AHEAD = 2 ** 18;

export function readBlob(blob: Blob): Uint8Array {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

/** Gives the bytes of a range, or fewer where the blob ends. */
export type RangeReader = (start: number, size: number) => Uint8Array;

export function rangeReader(blob: Blob): RangeReader {
  let held: Uint8Array = new Uint8Array();
  let heldStart = 0;

  return (start, size) => {
    if (start < heldStart || start + size > heldStart + held.length) {
      held = readBlob(blob.slice(start, start + Math.max(size, READ_AHEAD)));
      heldStart = start;
    }
    return held.subarray(start - heldStart, start - heldStart + size);
  };
}

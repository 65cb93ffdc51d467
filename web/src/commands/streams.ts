/**
 * The standard streams, by their descriptors. A tool never returns to the event loop while it runs, so process.stdin
 * would give it nothing, and process.stdout would hold back all that a pipe cannot take at once.
 */
import fs from 'node:fs';
import tty from 'node:tty';
import { systemError, type Stream } from '../system.js';
import { codeOf, isWindows, sleep } from './platform.js';

const STANDARD_INPUT = 0;
const LONGEST_PAUSE_MILLISECONDS = 16;

/** Another program that shares a pipe or a terminal may have made it non-blocking. */
function whenReady(transfer: () => number): number {
  for (let pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLISECONDS)) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN' && codeOf(error) !== 'EINTR') throw error;
      sleep(pause);
    }
  }
}

export function writeFully(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) {
    done += whenReady(() => fs.writeSync(descriptor, bytes, done));
  }
}

export function readInput(into: Uint8Array): number {
  try {
    return whenReady(() => fs.readSync(STANDARD_INPUT, into));
  } catch (error) {
    // That is Windows's word for a pipe whose other end is closed.
    if (codeOf(error) === 'EOF') return 0;
    throw error;
  }
}

export function writeStream(stream: Stream, bytes: Uint8Array): void {
  if (isWindows && tty.isatty(stream)) {
    // Only Node's own streams give a console any script and colour, whatever its code page is.
    (stream === 1 ? process.stdout : process.stderr).write(bytes.slice());
    return;
  }
  try {
    writeFully(stream, bytes);
  } catch (error) {
    throw codeOf(error) === 'EOF' ? systemError('EPIPE') : error;
  }
}

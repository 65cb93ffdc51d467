/** Writing a file so that it is old or new at every moment, as lib/fs/save.h describes. */
import fs from 'node:fs';
import { dirname } from 'node:path';
import { systemError } from '../system.js';
import { codeOf, isWindows, isWindowsName, nodePath, sleep } from './platform.js';
import { writeFully } from './streams.js';

const { O_WRONLY, O_APPEND, O_NONBLOCK, O_NOCTTY, W_OK } = fs.constants;
const MODE_BITS = 0o7777;
const OWNER_ALONE = 0o600;
const OPEN_STREAM = /^\/(dev\/std|dev\/fd\/|proc\/self\/fd\/)/;

// On Windows a virus scanner or an indexer holds a file for a moment after it changes.
const TRIES = 10;
const PAUSE_MILLISECONDS = 30;

export function withFile<Result>(descriptor: number, work: (descriptor: number) => Result): Result {
  try {
    return work(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Node's recursive mkdir never returns where a folder is there and takes no new one, as in /proc. */
function makeFolders(folder: string): void {
  const parent = dirname(folder);

  if (parent === folder || fs.existsSync(nodePath(folder))) return;
  makeFolders(parent);
  try {
    fs.mkdirSync(nodePath(folder));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** The name is hidden and has no effect's extension, so one left by a kill is never read. */
function createTemporary(folder: string): { path: string; descriptor: number } {
  makeFolders(folder);
  for (let count = 0; ; count++) {
    const path = `${folder.replace(/\/$/, '')}/.pskit-${process.pid}-${count}.tmp`;

    try {
      return { path, descriptor: fs.openSync(nodePath(path), 'wx') };
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}

export function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Gives a new file the old one's owner and mode. False if it cannot have the owner. */
function takeAfter(descriptor: number, old: fs.Stats): boolean {
  const fresh = fs.fstatSync(descriptor);
  const hasOwner = fresh.uid === old.uid && fresh.gid === old.gid;
  const isAlike = hasOwner || succeeds(() => fs.fchownSync(descriptor, old.uid, old.gid));

  // Some file systems have no modes.
  succeeds(() => fs.fchmodSync(descriptor, isAlike ? old.mode & MODE_BITS : OWNER_ALONE));
  return isAlike;
}

function writeAt(descriptor: number, bytes: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; ) at += fs.writeSync(descriptor, bytes, at, end - at, at);
}

/** What the file grows by goes first, so that a full disk shows before any old byte is lost. */
function writeOver(descriptor: number, bytes: Uint8Array): void {
  const { size } = fs.fstatSync(descriptor);

  try {
    writeAt(descriptor, bytes, size, bytes.length);
  } catch (error) {
    fs.ftruncateSync(descriptor, size);
    throw error;
  }
  writeAt(descriptor, bytes, 0, Math.min(size, bytes.length));
  fs.ftruncateSync(descriptor, bytes.length);
  fs.fsyncSync(descriptor);
}

/** Windows refuses the rename while any program has the old file open. */
export function renameOver(fresh: string, path: string): void {
  for (let tries = 1; ; tries++) {
    try {
      fs.renameSync(nodePath(fresh), nodePath(path));
      return;
    } catch (error) {
      if (!isWindows || (codeOf(error) !== 'EPERM' && codeOf(error) !== 'EBUSY')) throw error;
      if (tries === TRIES) throw systemError('EBUSY');
      sleep(PAUSE_MILLISECONDS);
    }
  }
}

function requireText(path: string, expected: Uint8Array): void {
  if (!fs.existsSync(nodePath(path)) || !fs.readFileSync(nodePath(path)).equals(expected)) throw systemError('ESTALE');
}

/**
 * `old` is the file that is replaced, and `expected` the text that it must still hold if it is that very file that
 * changes. The temporary file is filled even if it is not to be renamed, which proves that there is room for the text.
 */
function save(path: string, bytes: Uint8Array, old?: fs.Stats, expected?: Uint8Array): void {
  if (old) fs.accessSync(nodePath(path), W_OK);

  const temporary = createTemporary(dirname(path));
  let isRenamed = false;

  try {
    const isAlike = withFile(temporary.descriptor, (descriptor) => {
      const isAlike = !old || takeAfter(descriptor, old);

      writeFully(descriptor, bytes);
      if (old) fs.fsyncSync(descriptor);
      return isAlike;
    });
    const changesOtherNames = old && expected && old.nlink > 1;

    if (expected) requireText(path, expected);
    if (isAlike && !changesOtherNames) {
      renameOver(temporary.path, path);
      isRenamed = true;
    } else {
      withFile(fs.openSync(nodePath(path), 'r+'), (descriptor) => writeOver(descriptor, bytes));
    }
  } finally {
    if (!isRenamed) fs.rmSync(nodePath(temporary.path), { force: true });
  }
}

/** A device or a pipe must be written to and not replaced. */
function writeToDevice(path: string, bytes: Uint8Array): void {
  const device = fs.openSync(nodePath(path), O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY);

  withFile(device, (descriptor) => writeFully(descriptor, bytes));
}

export function writeFile(path: string, bytes: Uint8Array): void {
  if (isWindows && !isWindowsName(path)) throw systemError('EILSEQ');

  const old = fs.lstatSync(nodePath(path), { throwIfNoEntry: false });

  if (OPEN_STREAM.test(path)) writeToDevice(path, bytes);
  else if (!old || old.isSymbolicLink()) save(path, bytes);
  else if (old.isFile()) save(path, bytes, old);
  else if (old.isDirectory()) throw systemError('EISDIR');
  else writeToDevice(path, bytes);
}

export function updateFile(path: string, expected: Uint8Array, bytes: Uint8Array): void {
  const old = fs.statSync(nodePath(path), { throwIfNoEntry: false });

  if (!old) throw systemError('ESTALE');
  save(path, bytes, old, expected);
}

/** The calls behind an edit of several files, as lib/fs/staging.h describes. */
import fs from 'node:fs';
import { dirname } from 'node:path';
import { systemError, type Staging } from '../system.js';
import { codeOf, isWindows, isWindowsName, nodePath, sleep } from './platform.js';
import { renameOver, succeeds, withFile } from './save.js';
import { writeFully } from './streams.js';

const MODE_BITS = 0o777;
const HELD_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const LOCK_NAME = '.psedit-lock';
const LOCK_TRIES = 200;
const LOCK_PAUSE_MILLISECONDS = 50;

let heldLock: string | undefined;

function checkWritable(path: string): void {
  if (!fs.lstatSync(nodePath(path)).isSymbolicLink()) fs.accessSync(nodePath(path), fs.constants.W_OK);
  fs.accessSync(nodePath(dirname(path)), fs.constants.W_OK);
}

function create(path: string, bytes: Uint8Array, like?: string): void {
  const old = like === undefined ? undefined : fs.statSync(nodePath(like));

  withFile(fs.openSync(nodePath(path), 'wx', old && old.mode & MODE_BITS), (descriptor) => {
    if (old) {
      if (!succeeds(() => fs.fchownSync(descriptor, old.uid, old.gid))) {
        succeeds(() => fs.fchownSync(descriptor, -1, old.gid));
      }
      succeeds(() => fs.fchmodSync(descriptor, old.mode & MODE_BITS));
    }
    writeFully(descriptor, bytes);
  });
}

function rename(path: string, newPath: string): void {
  if (isWindows && !isWindowsName(newPath)) throw systemError('EILSEQ');
  renameOver(path, newPath);
}

/** Windows syncs only what is open for writing, and so no folder. Nor can some file systems. */
function sync(path: string): void {
  if (isWindows && fs.statSync(nodePath(path)).isDirectory()) return;
  try {
    withFile(fs.openSync(nodePath(path), isWindows ? 'r+' : 'r'), fs.fsyncSync);
  } catch (error) {
    if (codeOf(error) !== 'EINVAL' && codeOf(error) !== 'ENOTSUP') throw error;
  }
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** An empty lock is one whose process is about to fill it in, unless it stays so. */
function isStale(path: string, isEmptyStale: boolean): boolean {
  const status = fs.lstatSync(nodePath(path));

  if (!status.isFile()) return true;
  return status.size === 0 ? isEmptyStale : !isRunning(Number(fs.readFileSync(nodePath(path), 'utf8')));
}

function tryLock(path: string, isEmptyStale: boolean): boolean {
  try {
    fs.writeFileSync(nodePath(path), String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') {
      succeeds(() => fs.unlinkSync(nodePath(path)));
      throw error;
    }
  }
  succeeds(() => isStale(path, isEmptyStale) && fs.unlinkSync(nodePath(path)));
  return false;
}

/** A signal that has a listener waits for the event loop, which does not run until the tool has ended. */
function holdSignal(): void {}

/** Node cannot ask the system for a lock, so a file holds the number of the process that has it. */
function lock(folder: string): void {
  const path = `${folder.replace(/\/$/, '')}/${LOCK_NAME}`;

  for (let tries = 1; !tryLock(path, tries > LOCK_TRIES / 10); tries++) {
    if (tries === LOCK_TRIES) throw systemError('EBUSY');
    sleep(LOCK_PAUSE_MILLISECONDS);
  }
  heldLock = path;
  for (const signal of HELD_SIGNALS) process.on(signal, holdSignal);
}

function unlock(): void {
  const path = heldLock;

  if (path !== undefined) succeeds(() => fs.unlinkSync(nodePath(path)));
  heldLock = undefined;
  for (const signal of HELD_SIGNALS) process.off(signal, holdSignal);
}

export const staging: Staging = {
  checkWritable,
  create,
  link: (path, newPath) => fs.linkSync(nodePath(path), nodePath(newPath)),
  rename,
  makeFolder: (path) => fs.mkdirSync(nodePath(path)),
  removeFolder: (path) => fs.rmdirSync(nodePath(path)),
  sync,
  lock,
  unlock,
};

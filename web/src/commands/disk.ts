/** The disk as a tool's file system. */
import fs from 'node:fs';
import { decodeName } from '../names.js';
import type { Entry, EntryType, FileSystem, OpenFile, Status } from '../system.js';
import { fromWindowsPath, isWindows, nodePath } from './platform.js';
import { updateFile, writeFile } from './save.js';
import { staging } from './staging.js';

const { O_RDONLY, O_NONBLOCK, O_NOCTTY } = fs.constants;

/** These have their Unix names on Windows too, so that one script serves every system. */
const DEVICES = ['/dev/null', '/dev/stdin', '/dev/stdout', '/dev/stderr'];

function typeOf(entry: fs.BigIntStats | fs.Dirent<Buffer>): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

function statusFrom(found: fs.BigIntStats): Status {
  return { type: typeOf(found), size: Number(found.size), device: found.dev, inode: found.ino };
}

function status(path: string, followsLinks: boolean): Status {
  if (isWindows && path === '/dev/stdin') return statusFrom(fs.fstatSync(0, { bigint: true }));

  const found = statusFrom((followsLinks ? fs.statSync : fs.lstatSync)(nodePath(path), { bigint: true }));
  // A short name, such as PROGRA~1, stands for the long one as a link would.
  const mayBeShort = isWindows && !followsLinks && found.type === 'folder' && /~[^/]*$/.test(path);

  return mayBeShort ? { ...found, type: 'link' } : found;
}

function resolveOnWindows(path: string): string {
  if (DEVICES.includes(path)) return path;
  try {
    return fromWindowsPath(fs.realpathSync.native(nodePath(path)));
  } catch (error) {
    if (!fs.existsSync(nodePath(path))) throw error;
    // Some drives, such as RAM disks, cannot tell, so Node has to follow the links itself.
    return fromWindowsPath(fs.realpathSync(nodePath(path)));
  }
}

function resolve(path: string): string {
  return isWindows ? resolveOnWindows(path) : decodeName(fs.realpathSync.native(nodePath(path), 'buffer'));
}

function countNames(path: string): number {
  return fs.lstatSync(nodePath(path)).nlink;
}

function linkText(path: string): string {
  const text = decodeName(fs.readlinkSync(nodePath(path), 'buffer'));

  return isWindows ? fromWindowsPath(text) : text;
}

function open(path: string): OpenFile {
  const descriptor = fs.openSync(nodePath(path), O_RDONLY | O_NONBLOCK | O_NOCTTY);

  try {
    return {
      status: statusFrom(fs.fstatSync(descriptor, { bigint: true })),
      read: (into, position) => fs.readSync(descriptor, into, 0, into.length, position),
      close: () => fs.closeSync(descriptor),
    };
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
}

/** On Windows, Node lists a file that a cloud drive looks after as a link. Its status tells the two apart. */
function checkLink(folder: string, entry: Entry): Entry {
  if (!isWindows || entry.type !== 'link') return entry;
  try {
    return { ...entry, type: status(`${folder}/${entry.name}`, false).type };
  } catch {
    return entry;
  }
}

function list(folder: string): Entry[] {
  // With a path that is text, Node fails on a disk whose listings have no types.
  const entries = fs.readdirSync(Buffer.from(nodePath(folder)), { withFileTypes: true, encoding: 'buffer' });

  return entries.map((entry) => checkLink(folder, { name: decodeName(entry.name), type: typeOf(entry) }));
}

function remove(path: string): void {
  fs.unlinkSync(nodePath(path));
}

export const disk: FileSystem = {
  status, resolve, countNames, linkText, open, list, write: writeFile, update: updateFile, remove, staging,
};

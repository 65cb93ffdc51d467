/** A file system in memory, on which a path means what it does on Linux. It has no links. */
import { systemError, type Entry, type FileSystem, type OpenFile, type Status } from './system.js';

/** A Map will do. A file's bytes are asked for only when it is looked at, so they can be read on demand. */
export interface FileSource {
  keys(): Iterable<string>;
  get(path: string): Uint8Array | undefined;
}

interface FileNode {
  type: 'file';
  inode: number;
  load(): Uint8Array | undefined;
  bytes?: Uint8Array;
}

interface FolderNode {
  type: 'folder';
  inode: number;
  path: string;
  parent?: FolderNode;
  entries: Map<string, FileNode | FolderNode>;
}

/** The tools look for many files that are not there, and a new error's stack trace costs more than the search. */
const NOT_THERE = systemError('ENOENT');

function split(path: string): { folder: string; name: string } {
  const start = path.lastIndexOf('/') + 1;
  return { folder: path.slice(0, start), name: path.slice(start) };
}

function pathIn(folder: FolderNode, name: string): string {
  return folder.parent ? `${folder.path}/${name}` : `/${name}`;
}

function entryOf(folder: FolderNode, name: string): FileNode | FolderNode | undefined {
  if (name === '' || name === '.') return folder;
  return name === '..' ? (folder.parent ?? folder) : folder.entries.get(name);
}

function bytesOf(node: FileNode | FolderNode): Uint8Array {
  if (node.type === 'folder') return new Uint8Array();
  node.bytes ??= node.load();
  if (!node.bytes) throw systemError('EIO');
  return node.bytes;
}

function statusOf(node: FileNode | FolderNode): Status {
  return { type: node.type, size: bytesOf(node).length, device: 1n, inode: BigInt(node.inode) };
}

export class MemoryFiles implements FileSystem {
  /** What has been written and not removed, by its path from the working folder, or its absolute one outside that. */
  readonly written = new Map<string, Uint8Array>();
  #inodes = 1;
  readonly #root: FolderNode = { type: 'folder', inode: 1, path: '/', entries: new Map() };
  #working = this.#root;
  /** By the paths that they were found by. No folder is ever removed. */
  readonly #folders = new Map<string, FolderNode>();

  /** `files` is never changed. Its keys are absolute, or start from `workingFolder`. */
  constructor(files: FileSource, workingFolder: string) {
    this.#working = this.#walkTo(workingFolder, true);
    for (const path of files.keys()) {
      try {
        this.#put(path, () => files.get(path));
      } catch (cause) {
        throw new TypeError(`"${path}" cannot be a file: one name is used for both a file and a folder`, { cause });
      }
    }
  }

  status(path: string): Status {
    return statusOf(this.#find(path));
  }

  resolve(path: string): string {
    const node = this.#find(path);
    const { folder, name } = split(path);
    return node.type === 'folder' ? node.path : pathIn(this.#folderAt(folder), name);
  }

  open(path: string): OpenFile {
    const node = this.#find(path);
    const bytes = bytesOf(node);
    return {
      status: statusOf(node),
      read(into, position) {
        const part = bytes.subarray(position, position + into.length);
        into.set(part);
        return part.length;
      },
      close: () => undefined,
    };
  }

  list(path: string): Entry[] {
    const node = this.#find(path);
    if (node.type !== 'folder') throw systemError('ENOTDIR');
    return Array.from(node.entries, ([name, { type }]) => ({ name, type }));
  }

  write(path: string, bytes: Uint8Array): void {
    const copy = bytes.slice();
    this.#put(path, () => copy);
    this.written.set(this.#keyOf(path), copy);
  }

  update(path: string, old: Uint8Array, bytes: Uint8Array): void {
    const now = bytesOf(this.#find(path));
    if (now.length !== old.length || now.some((byte, i) => byte !== old[i])) throw systemError('ESTALE');
    this.write(path, bytes);
  }

  remove(path: string): void {
    if (this.#find(path).type === 'folder') throw systemError('EISDIR');
    const { folder, name } = split(path);
    this.written.delete(this.#keyOf(path));
    this.#folderAt(folder).entries.delete(name);
  }

  #keyOf(path: string): string {
    const absolute = this.resolve(path);
    const start = pathIn(this.#working, '');
    return absolute.startsWith(start) ? absolute.slice(start.length) : absolute;
  }

  #find(path: string): FileNode | FolderNode {
    const { folder, name } = split(path);
    const node = path === '' ? undefined : entryOf(this.#folderAt(folder), name);
    if (!node) throw NOT_THERE;
    return node;
  }

  #put(path: string, load: FileNode['load']): void {
    const { folder, name } = split(path);
    const parent = this.#folderAt(folder, true);
    if (entryOf(parent, name)?.type === 'folder') throw systemError('EISDIR');
    parent.entries.set(name, { type: 'file', inode: ++this.#inodes, load });
  }

  #folderAt(path: string, makesMissing = false): FolderNode {
    let folder = this.#folders.get(path);
    if (!folder) this.#folders.set(path, (folder = this.#walkTo(path, makesMissing)));
    return folder;
  }

  #walkTo(path: string, makesMissing: boolean): FolderNode {
    let folder = path.startsWith('/') ? this.#root : this.#working;
    for (const name of path.split('/')) {
      const next = entryOf(folder, name) ?? (makesMissing ? this.#makeFolder(folder, name) : undefined);
      if (next?.type !== 'folder') throw next ? systemError('ENOTDIR') : NOT_THERE;
      folder = next;
    }
    return folder;
  }

  #makeFolder(parent: FolderNode, name: string): FolderNode {
    const path = pathIn(parent, name);
    const folder: FolderNode = { type: 'folder', inode: ++this.#inodes, path, parent, entries: new Map() };
    parent.entries.set(name, folder);
    return folder;
  }
}

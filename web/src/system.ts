/**
 * What a tool needs from the world outside its WebAssembly. Every call is synchronous, and fails by throwing an error
 * whose `code` is the name of an errno, as Node's functions do. Bytes that are passed in last only for the call.
 */

export type EntryType = 'file' | 'folder' | 'link' | 'other';

export interface Status {
  type: EntryType;
  size: number;
  /** Together these are the same for all names of one file, and for no other file. */
  device: bigint;
  inode: bigint;
}

export interface Entry {
  name: string;
  /** A link is not followed. */
  type: EntryType;
}

export interface OpenFile {
  status: Status;
  /** Gives the number of bytes read, which is 0 at the end. */
  read(into: Uint8Array, position: number): number;
  close(): void;
}

/**
 * Paths have "/" between their parts, and may be relative to the working folder. A byte of a name that is not UTF-8 is
 * a lone surrogate: see names.ts.
 */
export interface FileSystem {
  status(path: string, followsLinks: boolean): Status;
  /** The absolute path with links resolved, in the form "/a/b", or on Windows "C:/a/b" or "//server/share/a". */
  resolve(path: string): string;
  /** How many hard links a file has. */
  countNames?(path: string): number;
  /** The path that a symbolic link holds. It throws for anything else. */
  linkText?(path: string): string;
  /** Must not wait on a pipe. What is not a regular file is closed again unread. */
  open(path: string): OpenFile;
  list(path: string): Entry[];
  /** As psk_write_file() in lib/fs/save.h: whole or not at all, making missing folders and replacing a link. */
  write(path: string, bytes: Uint8Array): void;
  /** As psk_update_file(): changes that very file, and throws ESTALE if it is gone or does not hold `old`. */
  update(path: string, old: Uint8Array, bytes: Uint8Array): void;
  remove(path: string): void;
  /** Without this, psedit can only show its changes. */
  staging?: Staging;
}

/** What an edit of several files is made of. Each does as its namesake in lib/fs/staging.h. */
export interface Staging {
  checkWritable(path: string): void;
  create(path: string, bytes: Uint8Array, like?: string): void;
  link(path: string, newPath: string): void;
  rename(path: string, newPath: string): void;
  makeFolder(path: string): void;
  removeFolder(path: string): void;
  sync(path: string): void;
  /** Also holds off signals until `unlock()`. One folder at a time is locked. */
  lock(folder: string): void;
  unlock(): void;
}

/** Standard output or standard error. */
export type Stream = 1 | 2;

export interface System {
  files: FileSystem;
  environment: Record<string, string | undefined>;
  /** Whether paths have drives and backslashes. */
  isWindows: boolean;
  /** The sorted paths that match one with `*` or `?`. None where the shell expands them. */
  expandWildcards(path: string): string[];
  /** Waits for standard input. Gives the number of bytes read, which is 0 at the end. */
  read(into: Uint8Array): number;
  /** Writes all of the bytes. */
  write(stream: Stream, bytes: Uint8Array): void;
  isTerminal(stream: Stream): boolean;
  /** The columns of the terminal that standard output goes to, or 0. */
  terminalWidth?(): number;
}

/** An error for a `System` to throw, such as `systemError('ENOENT')`. */
export function systemError(code: string): Error {
  return Object.assign(new Error(code), { code });
}

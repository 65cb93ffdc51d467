/** Expands `*` and `?` as a Unix shell does, for the shells of Windows, which do not. Letter case is ignored. */
import type { Entry, EntryType, FileSystem } from '../system.js';

type Folders = Pick<FileSystem, 'list' | 'status'>;

const WILDCARD = /[*?]/;

function matches(pattern: string, name: string): boolean {
  const literal = pattern.replace(/[\\^$.+()[\]{}|]/g, '\\$&');
  const isHidden = name.startsWith('.') && !pattern.startsWith('.');

  return !isHidden && new RegExp(`^${literal.replaceAll('?', '.').replace(/\*+/g, '.*')}$`, 'isu').test(name);
}

function entriesOf(files: Folders, folder: string): Entry[] {
  try {
    return files.list(folder || '.');
  } catch {
    return [];
  }
}

function typeAt(files: Folders, path: string): EntryType | undefined {
  try {
    return files.status(path, true).type;
  } catch {
    return undefined;
  }
}

/** A slash at the end asks for a folder. */
function ifThere(files: Folders, path: string): string[] {
  const bare = path.replace(/\/$/, '');
  const type = typeAt(files, bare);

  return type === 'folder' || (type && bare === path) ? [bare] : [];
}

/** Puts each name that fits in place of the first part with a wildcard, and goes on with the rest. */
function expand(files: Folders, path: string): string[] {
  const parts = /^([^*?]*\/)?([^/]*[*?][^/]*)(.*)$/s.exec(path);

  if (!parts) return ifThere(files, path);

  const [, folder = '', pattern = '', rest = ''] = parts;

  return entriesOf(files, folder)
    .filter(({ name }) => !WILDCARD.test(name) && matches(pattern, name))
    .flatMap(({ name }) => expand(files, folder + name + rest));
}

/** The paths that match, in the order of their bytes. */
export function expandWildcards(files: Folders, pattern: string): string[] {
  return expand(files, pattern).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

// The caller's files as a folder that the tools can read, and the way back to the caller's names for them.

/** Text is stored as UTF-8. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** Files by their relative paths. */
export type Files = Readonly<Record<string, FileContent>> | ReadonlyMap<string, FileContent>;

const encoder = new TextEncoder();

/** Unlike instanceof, this holds for a value from another realm, such as a frame or a test runner's sandbox. */
function isA(type: string, value: unknown): boolean {
  return Object.prototype.toString.call(value) === `[object ${type}]`;
}

function entriesOf(files: Files): Iterable<[string, FileContent]> {
  if (isA('Map', files)) return files as ReadonlyMap<string, FileContent>;
  if (isA('Object', files)) return Object.entries(files);
  throw new TypeError('files: it takes an object or a Map, from each path to its text or bytes');
}

function bytesOf(name: string, content: FileContent): Uint8Array {
  if (typeof content === 'string') return encoder.encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (isA('ArrayBuffer', content)) return new Uint8Array(content);
  throw new TypeError(`${name}: a file's content must be a string, a Uint8Array or an ArrayBuffer`);
}

/** With "/" between its parts, none of which is "." or "..". Undefined if it is absolute or leaves the folder. */
function normalize(name: string): string | undefined {
  if (/^([a-z]:)?[\\/]/i.test(name)) return undefined;
  const parts: string[] = [];
  for (const part of name.split(/[\\/]/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (part !== '..' && part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/') || '.';
}

/** The path in the folder that a name stands for. The folder itself is ".". */
export function pathOf(name: string): string {
  // C ends a string at a NUL, and UTF-8 cannot hold half of a surrogate pair.
  if (typeof name !== 'string' || name === '' || /[\0\p{Surrogate}]/u.test(name)) {
    throw new TypeError(`${JSON.stringify(name)} is not a path`);
  }
  const path = normalize(name);
  if (path === undefined) throw new TypeError(`${name}: a path must be relative, and must not lead out with ".."`);
  return path;
}

export class Folder {
  /** By path. */
  readonly contents = new Map<string, Uint8Array>();
  /** The caller's name for each path. */
  private readonly names = new Map<string, string>();

  constructor(files: Files) {
    for (const [name, content] of entriesOf(files)) this.add(name, content);
    for (const [path, name] of this.names) this.checkParents(path, name);
  }

  private add(name: string, content: FileContent): void {
    const path = pathOf(name);
    if (path === '.' || /[\\/]$/.test(name)) throw new TypeError(`${name}: this names a folder, and not a file`);
    if (this.names.has(path)) throw new TypeError(`${this.names.get(path)} and ${name} name the same file`);
    this.names.set(path, name);
    this.contents.set(path, bytesOf(name, content));
  }

  private checkParents(path: string, name: string): void {
    for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
      const parent = this.names.get(path.slice(0, end));
      if (parent !== undefined) throw new TypeError(`${parent} is a file, so ${name} cannot lie in it`);
    }
  }

  /** Splits "path#use" into the caller's name for a file and what follows it. A file's name may hold "#" too. */
  split(label: string): { file: string; suffix: string } | undefined {
    for (let end = label.length; end > 0; end = label.lastIndexOf('#', end - 1)) {
      const path = normalize(label.slice(0, end));
      const file = path === undefined ? undefined : this.names.get(path);
      if (file !== undefined) return { file, suffix: label.slice(end) };
    }
    return undefined;
  }

  /** A path or a "path#use" from a tool, as the caller spells it. */
  nameOf(label: string): string {
    const found = this.split(label);
    return found ? found.file + found.suffix : label;
  }
}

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

/** What the caller does to `files` during a call must not change its result, so their list is copied. */
function tableOf(files: Files): ReadonlyMap<string, FileContent> {
  if (isA('Object', files)) return checked(new Map(Object.entries(files)));
  if (!isA('Map', files)) throw new TypeError('files: it takes an object or a Map, from paths to text or bytes');
  const map = files as ReadonlyMap<string, FileContent>;
  // A Map with a get() of its own may read each file only when it is asked for it.
  return map.get === Map.prototype.get ? checked(new Map(map)) : map;
}

function checked(table: Map<string, FileContent>): Map<string, FileContent> {
  for (const [name, content] of table) {
    if (typeof content !== 'string') table.set(name, bytesOf(name, content));
  }
  return table;
}

function bytesOf(name: string, content: FileContent | undefined): Uint8Array {
  if (typeof content === 'string') return encoder.encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (isA('ArrayBuffer', content)) return new Uint8Array(content as ArrayBuffer);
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
  private readonly table: ReadonlyMap<string, FileContent>;
  /** The caller's name for each path. */
  private readonly names = new Map<string, string>();
  private readonly contents = new Map<string, Uint8Array>();

  constructor(files: Files) {
    this.table = tableOf(files);
    for (const name of this.table.keys()) this.add(name);
    for (const [path, name] of this.names) this.checkParents(path, name);
  }

  paths(): string[] {
    return [...this.names.keys()];
  }

  read(path: string): Uint8Array | undefined {
    const name = this.names.get(path);
    if (name === undefined) return undefined;
    const bytes = this.contents.get(path) ?? bytesOf(name, this.table.get(name));
    this.contents.set(path, bytes);
    return bytes;
  }

  private add(name: string): void {
    const path = pathOf(name);
    if (path === '.' || /[\\/]$/.test(name)) throw new TypeError(`${name}: this names a folder, and not a file`);
    if (this.names.has(path)) throw new TypeError(`${this.names.get(path)} and ${name} name the same file`);
    this.names.set(path, name);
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

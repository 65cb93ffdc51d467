import { megabytes, messageOf } from '../words.js';
import { LIMITS } from './limits.js';
import type { Notices } from './notices.js';
import type { Entry } from './source.js';

/** Only a guess at what is worth reading ahead and editing: the tools decide what is an effect. */
const TEXT = /\.(xml|txt|json|psys|plist|pex)$/i;
const READS_AT_ONCE = 128;
const UNREAD = new Uint8Array();

function reasonOf(error: unknown): string {
  return error instanceof DOMException ? 'it has changed or moved since it was opened' : messageOf(error);
}

/**
 * Lists every file, and reads one only when it is asked for by `get`. Most of a mod is sounds and models that no
 * effect uses. A file that cannot be read is empty, and gets a notice.
 */
export class LazyFiles extends Map<string, Uint8Array> {
  private readonly unread = new Map<string, Entry>();
  private assetBytes = 0;

  constructor(entries: Entry[], private readonly notices: Notices) {
    super();
    for (const entry of entries) {
      super.set(entry.path, UNREAD);
      this.unread.set(entry.path, entry);
    }
  }

  override set(path: string, bytes: Uint8Array): this {
    this.unread.delete(path);
    return super.set(path, bytes);
  }

  override get(path: string): Uint8Array | undefined {
    const entry = this.unread.get(path);

    if (entry) this.set(path, this.readAsset(entry));
    return super.get(path);
  }

  /** Reads all the text files, and gives them. One that cannot be read is left out. */
  async readTexts(onProgress: (done: number, total: number) => void): Promise<Map<string, Uint8Array>> {
    const entries = [...this.unread.values()].filter(({ path }) => TEXT.test(path));
    const total = entries.reduce((sum, { size }) => sum + (size > LIMITS.textBytes ? 0 : size), 0);

    if (total > LIMITS.allTextBytes) {
      throw new Error(`This is too large: its text files have ${megabytes(total)}, and the limit is ` +
        `${megabytes(LIMITS.allTextBytes)}. Open a part of it.`);
    }
    for (let done = 0; done < entries.length; done += READS_AT_ONCE) {
      onProgress(done, entries.length);
      await Promise.all(entries.slice(done, done + READS_AT_ONCE).map((entry) => this.readText(entry)));
    }
    return this.pick(entries.map(({ path }) => path));
  }

  pick(paths: string[]): Map<string, Uint8Array> {
    return new Map(paths.filter((path) => this.has(path)).map((path) => [path, this.get(path) ?? UNREAD]));
  }

  private async readText(entry: Entry): Promise<void> {
    try {
      if (entry.size > LIMITS.textBytes) throw new Error(`it is too large, at over ${megabytes(LIMITS.textBytes)}`);
      this.set(entry.path, entry.readAsync ? await entry.readAsync() : entry.read());
    } catch (error) {
      this.notices.add(`Not checked, since ${reasonOf(error)}`, entry.path);
      this.unread.delete(entry.path);
      this.delete(entry.path);
    }
  }

  private readAsset(entry: Entry): Uint8Array {
    try {
      if (entry.size > LIMITS.assetBytes) throw new Error(`it is too large, at over ${megabytes(LIMITS.assetBytes)}`);
      if (this.assetBytes + entry.size > LIMITS.allAssetBytes) {
        throw new Error(`the page holds at most ${megabytes(LIMITS.allAssetBytes)} of textures and models`);
      }
      this.assetBytes += entry.size;
      return entry.read();
    } catch (error) {
      this.notices.add(`Taken as empty, since ${reasonOf(error)}`, entry.path);
      return UNREAD;
    }
  }
}

import { megabytes, messageOf } from '../words.js';
import { LIMITS } from './limits.js';
import type { Notices } from './notices.js';
import type { Entry } from './source.js';

/** Only a guess at what is worth reading ahead and editing: the tools decide what is an effect. */
const TEXT = /\.(xml|txt|json|psys|plist|pex)$/i;
const READS_AT_ONCE = 128;

function reasonOf(error: unknown): string {
  return error instanceof DOMException ? 'it has changed or moved since it was opened' : messageOf(error);
}

/** The worker's files. Most of a mod is sounds and models that no effect uses, so each is read on its first use. */
export class Store {
  readonly files = new Map<string, Uint8Array | (() => Uint8Array)>();
  private assetBytes = 0;

  constructor(private readonly entries: Entry[], private readonly notices: Notices) {
    for (const entry of entries) this.files.set(entry.path, () => this.readAsset(entry));
  }

  /** Reads all the text files, and gives them. One that cannot be read is left out. */
  async readTexts(onProgress: (done: number, total: number) => void): Promise<Map<string, Uint8Array>> {
    const entries = this.entries.filter(({ path }) => TEXT.test(path));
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
    const picked = new Map<string, Uint8Array>();

    for (const path of paths) {
      const content = this.files.get(path);
      if (content) picked.set(path, typeof content === 'function' ? content() : content);
    }
    return picked;
  }

  private async readText(entry: Entry): Promise<void> {
    try {
      if (entry.size > LIMITS.textBytes) throw new Error(`it is too large, at over ${megabytes(LIMITS.textBytes)}`);
      this.files.set(entry.path, entry.readAsync ? await entry.readAsync() : entry.read());
    } catch (error) {
      this.notices.add(`Not checked, since ${reasonOf(error)}`, entry.path);
      this.files.delete(entry.path);
    }
  }

  private readAsset(entry: Entry): Uint8Array {
    let bytes: Uint8Array = new Uint8Array();

    try {
      if (entry.size > LIMITS.assetBytes) throw new Error(`it is too large, at over ${megabytes(LIMITS.assetBytes)}`);
      if (this.assetBytes + entry.size > LIMITS.allAssetBytes) {
        throw new Error(`the page holds at most ${megabytes(LIMITS.allAssetBytes)} of textures and models`);
      }
      this.assetBytes += entry.size;
      bytes = entry.read();
    } catch (error) {
      this.notices.add(`Taken as empty, since ${reasonOf(error)}`, entry.path);
    }
    this.files.set(entry.path, bytes);
    return bytes;
  }
}

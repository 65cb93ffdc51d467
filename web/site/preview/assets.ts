// Gives an effect its textures and models from memory. No path in a file ever becomes a URL.
import type { Playable } from '../workspace.js';

const MOST_TEXTURE_PIXELS = 4096 * 4096;
const PNG = { signature: 0x89504e47, widthAt: 16, heightAt: 20, headerSize: 24 };
/** Nothing can be decoded from it, so the renderer draws its stand-in. */
const NOTHING = new Uint8Array();

/** Where `path` leads from the file `from`. */
function follow(from: string, path: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function isHugePng(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PNG.headerSize || view.getUint32(0) !== PNG.signature) return false;
  return view.getUint32(PNG.widthAt) * view.getUint32(PNG.heightAt) > MOST_TEXTURE_PIXELS;
}

export class Assets {
  private readonly urls = new Map<string, string>();
  private readonly problems = new Map<string, string>();

  constructor(private readonly playable: Playable) {}

  locate(path: string): string {
    const url = this.urls.get(path) ?? URL.createObjectURL(new Blob([this.read(path).slice()]));
    this.urls.set(path, url);
    return url;
  }

  /** A warning of the renderer's, which knows neither a URL's path nor why a file was kept from it. */
  explain(warning: string): string {
    const named = [...this.urls].reduce((text, [path, url]) => text.replaceAll(url, () => path), warning);
    for (const [path, problem] of this.problems) {
      if (named.includes(` ${path}`)) return `${path} ${problem}, so the effect is shown without it.`;
    }
    return named;
  }

  dispose(): void {
    for (const url of this.urls.values()) URL.revokeObjectURL(url);
  }

  private read(path: string): Uint8Array {
    const bytes = this.playable.files.get(follow(this.playable.main, path));
    if (bytes && !isHugePng(bytes)) return bytes;
    this.problems.set(path, bytes ? 'is too large' : 'is missing');
    return NOTHING;
  }
}

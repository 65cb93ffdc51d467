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
  private readonly byUrl = new Map<string, { path: string; problem?: string }>();

  constructor(private readonly playable: Playable) {}

  locate(path: string): string {
    for (const [url, known] of this.byUrl) if (known.path === path) return url;

    const bytes = this.playable.files.get(follow(this.playable.main, path));
    let problem: string | undefined;
    if (!bytes) problem = 'is missing';
    else if (isHugePng(bytes)) problem = 'is too large to show here';
    const url = URL.createObjectURL(new Blob([(bytes && !problem ? bytes : NOTHING).slice()]));
    this.byUrl.set(url, { path, problem });
    return url;
  }

  /** A warning of the renderer's, with the file's own path in place of the URL. */
  explain(warning: string): string {
    for (const [url, { path, problem }] of this.byUrl) {
      if (warning.includes(url)) return `${path} ${problem ?? 'cannot be read'}, so a stand-in is drawn.`;
    }
    return warning;
  }

  dispose(): void {
    for (const url of this.byUrl.keys()) URL.revokeObjectURL(url);
  }
}

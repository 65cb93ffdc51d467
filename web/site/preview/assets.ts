// Gives an effect its textures and models from memory. No path in a file ever becomes a URL.
import { nameOf } from '../words.js';
import type { Playable } from '../workspace.js';

/** Where `path` leads from the file `from`. */
function follow(from: string, path: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

export class Assets {
  private readonly urls = new Map<string, string>();

  constructor(private readonly playable: Playable) {}

  /** psconv leaves out what it cannot read or finds too large. That gets an empty URL, and so a stand-in. */
  locate(path: string): string {
    const bytes = this.read(path) ?? new Uint8Array();
    const url = this.urls.get(path) ?? URL.createObjectURL(new Blob([bytes.slice()]));
    this.urls.set(path, url);
    return url;
  }

  /** Rewords a warning of the renderer's, which knows only URLs. */
  explain(warning: string): string {
    let named = warning;
    for (const [path, url] of this.urls) {
      if (!warning.includes(url)) continue;
      const name = nameOf(path);
      if (!this.read(path)) return `${name} is missing, damaged or too large, so the effect is shown without it.`;
      named = named.replaceAll(url, () => name);
    }
    return named;
  }

  dispose(): void {
    for (const url of this.urls.values()) URL.revokeObjectURL(url);
  }

  private read(path: string): Uint8Array | undefined {
    return this.playable.files.get(follow(this.playable.main, path));
  }
}

/** Hands files to the browser to save. */
import { Zip, ZipDeflate } from 'fflate';

import { element } from '../dom.js';
import type { Workspace } from '../workspace.js';
import { nameOf } from '../words.js';

/** A browser may ask where to save before it reads the URL. */
const URL_LIFE_MS = 60_000;
const MOST_BUSY_MS = 20;

function download(name: string, parts: Uint8Array[], type: string): void {
  const url = URL.createObjectURL(new Blob(parts.map((part) => part.slice()), { type }));
  element('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), URL_LIFE_MS);
}

/** It pauses between files, so that the page goes on while a whole mod is packed. */
export async function downloadZip(name: string, files: Map<string, Uint8Array>): Promise<void> {
  const parts: Uint8Array[] = [];
  const zip = new Zip((failure, part) => {
    if (failure) throw failure;
    parts.push(part);
  });
  let pausedAt = performance.now();
  for (const [path, bytes] of files) {
    const entry = new ZipDeflate(path, { level: 1 });
    zip.add(entry);
    entry.push(bytes, true);
    if (performance.now() - pausedAt > MOST_BUSY_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      pausedAt = performance.now();
    }
  }
  zip.end();
  download(name, parts, 'application/zip');
}

export function downloadFile(workspace: Workspace, path: string): void {
  const bytes = workspace.read(path);
  if (!bytes) return;
  download(nameOf(path), [bytes], 'application/octet-stream');
  workspace.markSaved([path]);
}

/** Every edited file under its path, to unpack over the originals. */
export async function downloadEdits(workspace: Workspace): Promise<void> {
  const files = new Map<string, Uint8Array>();
  for (const path of workspace.editedPaths()) {
    const bytes = workspace.read(path);
    if (bytes) files.set(path, bytes);
  }
  await downloadZip('edited-files.zip', files);
  // The user may have typed on meanwhile.
  workspace.markSaved([...files.keys()].filter((path) => workspace.read(path) === files.get(path)));
}

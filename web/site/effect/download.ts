/** Hands files to the browser to save. */
import { element } from '../dom.js';
import { packZip } from '../pack.js';
import { nameOf } from '../words.js';
import type { Workspace } from '../workspace.js';

/** A browser may ask where to save before it reads the URL. */
const URL_LIFE_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const url = URL.createObjectURL(blob);
  element('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), URL_LIFE_MS);
}

export function downloadFile(workspace: Workspace, path: string): void {
  const bytes = workspace.read(path);
  if (!bytes) return;
  download(nameOf(path), new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  workspace.markSaved([path]);
}

/** Every edited file under its path, to unpack over the originals. It works even when no worker does. */
export function downloadEdits(workspace: Workspace): void {
  const files = new Map<string, Uint8Array>();
  for (const path of workspace.editedPaths()) {
    const bytes = workspace.read(path);
    if (bytes) files.set(path, bytes);
  }
  download('edited-files.zip', packZip(files, { compress: false }));
  workspace.markSaved([...files.keys()]);
}

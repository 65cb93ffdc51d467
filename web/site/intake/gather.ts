// Turns what the browser hands over into sources. It has to run on the main thread, and reads no file.
import { checkFileCount, type Source } from './source.js';

const SOUND = /\.(ogg|wav|mp3|flac)$/i;
const NO_BYTES = new Blob();

/** Each file that is handed to the worker holds up the page, and no tool reads a sound, so only its name goes. */
function sourceOf(path: string, file: File): Source {
  return { path, blob: SOUND.test(path) ? NO_BYTES : file };
}

export function pickedSources(files: Iterable<File>): Source[] {
  return [...files].map((file) => sourceOf(file.webkitRelativePath || file.name, file));
}

/** Call it within the drop event, after which the browser empties `transfer`. */
export async function droppedSources(transfer: DataTransfer): Promise<Source[]> {
  const items = [...transfer.items].filter((item) => item.kind === 'file');
  const dropped = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const sources: Source[] = [];

  for (const item of dropped) {
    if (item instanceof File) sources.push(sourceOf(item.name, item));
    else if (item) await walk(item, sources);
  }
  return sources;
}

async function walk(entry: FileSystemEntry, sources: Source[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    checkFileCount(sources.push(sourceOf(entry.fullPath.slice(1), file)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    const wanted = batch.filter((inner) => inner.isFile || !inner.name.startsWith('.'));
    await Promise.all(wanted.map((inner) => walk(inner, sources)));
  }
}

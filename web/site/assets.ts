// Textures and models that come after their effects.
import { folderOf, nameOf } from './words.js';
import type { Finding, Workspace } from './workspace.js';

const IMAGE = /\.(png|jpe?g|bmp|tga|gif|webp|tiff?)$/i;
const MODEL = /\.g3d$/i;

export function isImage(path: string): boolean {
  return IMAGE.test(path);
}

export function isAsset(path: string): boolean {
  return isImage(path) || MODEL.test(path);
}

/** Undefined if it leads out of the open files. */
function normalized(path: string): string | undefined {
  const parts: string[] = [];

  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  return parts.join('/');
}

/** Where the files that the findings miss were looked for. */
export function missingPaths(findings: Finding[]): string[] {
  return findings.filter(({ rule }) => rule === 'missing-file').flatMap(({ path, message, help = '' }) => {
    const written = /^cannot find the \w+ (.+)/.exec(message)?.[1];
    const sought = /(?:the engine looks for|and leads to) (.+?)(?:; write |$)/.exec(help)?.[1];
    const place = written === undefined ? sought : `${folderOf(path)}/${written}`;

    return (place && normalized(place)) || [];
  });
}

/** Gives `open` the assets of `dropped`, each wherever a file of its name is missing. Returns their new paths. */
export async function addAssets(open: Workspace, dropped: Workspace): Promise<string[]> {
  const missing = missingPaths(open.findings());
  const added = new Map<string, Uint8Array>();

  for (const path of dropped.paths().filter(isAsset)) {
    await dropped.load(path);
    const bytes = dropped.read(path);
    const places = missing.filter((place) => nameOf(place).toLowerCase() === nameOf(path).toLowerCase());
    if (bytes) for (const place of places.length > 0 ? places : [path]) added.set(place, bytes);
  }
  await open.add(added);
  return [...added.keys()];
}

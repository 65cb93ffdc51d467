// Decides which files of a drop are taken, and under which paths.
import { folderOf, nameOf } from '../words.js';
import { readBlob } from './blob.js';
import { LIMITS } from './limits.js';
import type { Notices } from './notices.js';
import { checkFileCount, type Entry, type Source } from './source.js';
import { zipEntries } from './zip.js';

const ZIP = /^[^/]*\.zip$/i;
const OTHER_ARCHIVE = /^[^/]*\.(7z|rar|tar|tgz|gz|xz|bz2)$/i;
const LEADS_OUTSIDE = /^([a-z]:)?\/|(^|\/)\.\.(\/|$)/i;
/** Hidden JSON stays, since it may be a configuration or a baseline. */
const JUNK = /(^|\/)(__MACOSX\/|\._|\.[^/]*\/|\.(?![^/]*\.json$)[^/]*$)/;

function fileEntry({ path, blob }: Source): Entry {
  return {
    path,
    size: blob.size,
    read: () => readBlob(blob),
    readAsync: async () => new Uint8Array(await blob.arrayBuffer()),
  };
}

function isWanted({ path }: Entry, notices: Notices): boolean {
  if (LEADS_OUTSIDE.test(path)) {
    notices.add('Left out as unsafe, since the name leads outside the zip', path);
    return false;
  }
  if (path.length > LIMITS.pathLength || /[\0\\]|(^|\/)\.(\/|$)|\/\//.test(path)) {
    notices.add('Left out, since the name is not a valid path', path);
    return false;
  }
  return !JUNK.test(path);
}

/** A Glest mod is NAME/NAME.xml, so a zip of what is inside one gets that folder back. So do zips opened together. */
async function unzip(source: Source, isAlone: boolean, notices: Notices): Promise<Entry[]> {
  const entries = (await zipEntries(source, notices)).filter((entry) => isWanted(entry, notices));
  const stem = nameOf(source.path).slice(0, -'.zip'.length).replace(/^\.*$|^\.+/, '_');
  const isInsideOfMod = entries.some(({ path }) => path === `${stem}.xml`) &&
    entries.some(({ path }) => path.includes('/'));

  if (isAlone && !isInsideOfMod) return entries;
  return entries.map((entry) => ({ ...entry, path: `${stem}/${entry.path}` }));
}

function withoutClashes(entries: Entry[], notices: Notices): Entry[] {
  const taken = new Set<string>();

  for (const { path } of entries) {
    for (let folder = folderOf(path); folder && !taken.has(folder); folder = folderOf(folder)) taken.add(folder);
  }
  return entries.filter(({ path }) => {
    const isFree = !taken.has(path);
    if (!isFree) notices.add('Left out, since another file or a folder has the same name', path);
    taken.add(path);
    return isFree;
  });
}

/** A zip is opened if it was dropped itself, but not if it lies in a folder or in another zip. */
export async function listEntries(sources: Source[], notices: Notices): Promise<Entry[]> {
  const lists = sources.map(async (source) => {
    if (ZIP.test(source.path)) return unzip(source, sources.length === 1, notices);
    if (OTHER_ARCHIVE.test(source.path)) notices.add('Not a zip, so unpack it and open the folder', source.path);
    return [fileEntry(source)].filter((entry) => isWanted(entry, notices));
  });
  const entries = (await Promise.all(lists)).flat();

  checkFileCount(entries.length);
  return withoutClashes(entries, notices);
}

// The page's worker, which holds the files and does all the work on them.
import * as pskit from '../src/index.js';
import { conversionForPage, forPage, reportForPage } from './advice.js';
import { listEntries } from './intake/entries.js';
import { LazyFiles } from './intake/lazy-files.js';
import { Notices } from './intake/notices.js';
import type { Source } from './intake/source.js';
import { packZip } from './pack.js';
import { messageOf } from './words.js';
import { sendProgress, serve } from './worker-jobs.js';

/** What the gallery says of an effect. */
export interface EffectEntry {
  path: string;
  format?: pskit.SourceFormat;
  /** PixiJS leaves the texture to the game, and draws nothing without one. */
  needsImage: boolean;
}

/** A conversion whose files have been packed. */
export interface Packed extends Omit<pskit.ConvertResult, 'files'> {
  zip: Blob;
  fileCount: number;
}

export type Jobs = typeof jobs;

type Texts = Map<string, Uint8Array>;

const notices = new Notices();
let files = new LazyFiles([], notices);

/** The file in a "path#use". A file's own name may hold "#" too. */
function fileOf(label: string): string {
  return files.has(label) || !label.includes('#') ? label : fileOf(label.slice(0, label.lastIndexOf('#')));
}

function entryOf({ input, from, ledger }: pskit.Conversion): EffectEntry {
  const needsImage = from === 'pixi' && !ledger.some(({ name }) => /texture|animation/.test(name));

  return { path: fileOf(input), format: from, needsImage };
}

async function convert(options: pskit.ConvertOptions): Promise<pskit.ConvertResult> {
  return conversionForPage(await pskit.convert(files, options));
}

const jobs = {
  /** Loads the WebAssembly ahead of the first real job. */
  async warmUp(): Promise<void> {
    await pskit.lint({ 'effect.xml': '<unit-particle-system/>' });
  },

  async open(sources: Source[]): Promise<{ paths: string[]; texts: Texts }> {
    files = new LazyFiles(await listEntries(sources, notices), notices);
    const texts = await files.readTexts(sendProgress);

    return { paths: [...files.keys()], texts };
  },

  read: (paths: string[]): Texts => files.pick(paths),

  write(texts: Texts): void {
    for (const [path, bytes] of texts) files.set(path, bytes);
  },

  notices: (): string[] => notices.sentences(),

  /** One for each file, however many uses it has. psconv lists them, since psdump would play each one. */
  async listEffects(): Promise<EffectEntry[]> {
    // As for `lint`, a lone file is meant as an effect, whatever its extension.
    const paths = files.size === 1 ? [...files.keys()] : undefined;
    const { conversions } = await pskit.convert(files, { to: 'psjson', paths });

    return [...new Map(conversions.map(entryOf).map((entry) => [entry.path, entry])).values()];
  },

  async convertToZip(options: pskit.ConvertOptions): Promise<Packed> {
    const { files: converted, ...result } = await convert(options);

    return { ...result, zip: packZip(converted, { compress: true }), fileCount: converted.size };
  },

  lint: async (options?: pskit.LintOptions) => reportForPage(await pskit.lint(files, options)),
  convert,
  dump: (options?: pskit.DumpOptions) => pskit.dump(files, options),
  resolve: (path: string, options: pskit.ResolveOptions, others?: Texts) =>
    pskit.resolve(others ?? files, path, options),
};

serve(jobs, (error) => forPage(messageOf(error)));

// The page's worker, which holds the files and does all the work on them. worker-client.ts is its other end.
import * as pskit from '../src/index.js';
import { listEntries } from './intake/entries.js';
import { LazyFiles } from './intake/lazy-files.js';
import { Notices } from './intake/notices.js';
import type { Source } from './intake/source.js';
import { packZip } from './pack.js';
import { messageOf } from './words.js';

export interface Progress {
  done: number;
  total: number;
}

/** What the gallery says of an effect. */
export interface EffectEntry {
  path: string;
  format?: pskit.SourceFormat;
}

/** A conversion whose files have been packed. */
export interface Packed extends Omit<pskit.ConvertResult, 'files'> {
  zip: Blob;
  fileCount: number;
}

export type Jobs = typeof jobs;
export type Request = { name: keyof Jobs; args: unknown[] };
export type Reply = { progress: Progress } | { result: unknown } | { error: string };

type Texts = Map<string, Uint8Array>;

const notices = new Notices();
let files = new LazyFiles([], notices);

function send(reply: Reply): void {
  postMessage(reply);
}

/** The file in a "path#use". A file's own name may hold "#" too. */
function fileOf(label: string): string {
  return files.has(label) || !label.includes('#') ? label : fileOf(label.slice(0, label.lastIndexOf('#')));
}

const jobs = {
  /** Loads the WebAssembly ahead of the first real job. */
  async warmUp(): Promise<void> {
    await pskit.lint({ 'effect.xml': '<unit-particle-system/>' });
  },

  async open(sources: Source[]): Promise<{ paths: string[]; texts: Texts }> {
    files = new LazyFiles(await listEntries(sources, notices), notices);
    const texts = await files.readTexts((done, total) => send({ progress: { done, total } }));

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
    const formats = new Map(conversions.map(({ input, from }) => [fileOf(input), from]));

    return [...formats].map(([path, format]) => ({ path, format }));
  },

  async convertToZip(options: pskit.ConvertOptions): Promise<Packed> {
    const { files: converted, ...result } = await pskit.convert(files, options);

    return { ...result, zip: packZip(converted, { compress: true }), fileCount: converted.size };
  },

  lint: (options?: pskit.LintOptions) => pskit.lint(files, options),
  convert: (options: pskit.ConvertOptions) => pskit.convert(files, options),
  dump: (options?: pskit.DumpOptions) => pskit.dump(files, options),
  resolve: (path: string, others?: Texts) => pskit.resolve(others ?? files, path),
};

onmessage = async ({ data: { name, args } }: MessageEvent<Request>): Promise<void> => {
  try {
    send({ result: await Reflect.apply(jobs[name], undefined, args) });
  } catch (error) {
    send({ error: messageOf(error) });
  }
};

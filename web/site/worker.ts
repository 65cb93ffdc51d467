// The page's worker, which holds the files and does all the work on them. worker-client.ts is its other end.
import * as pskit from '../src/index.js';
import { listEntries } from './intake/entries.js';
import { Notices } from './intake/notices.js';
import type { Source } from './intake/source.js';
import { Store } from './intake/store.js';
import { messageOf } from './words.js';

export interface Progress {
  done: number;
  total: number;
}

/** What the gallery says of an effect. */
export interface EffectEntry {
  path: string;
  format?: pskit.SourceFormat;
  kind?: pskit.EffectKind;
  particles: number;
}

export type Jobs = typeof jobs;
export type Request = { name: keyof Jobs; args: unknown[] };
export type Reply = { progress: Progress } | { result: unknown } | { error: string };

type Texts = Map<string, Uint8Array>;

/** The tools read only within a file's folder, mod or git work tree. This lets any file use all that was dropped. */
const WORK_TREE_MARK = '.git';

const notices = new Notices();
let store = new Store([], notices);

function send(reply: Reply): void {
  postMessage(reply);
}

/** The file in a "path#use". A file's own name may hold "#" too. */
function fileOf(label: string): string {
  return store.files.has(label) || !label.includes('#') ? label : fileOf(label.slice(0, label.lastIndexOf('#')));
}

const jobs = {
  /** Loads the WebAssembly ahead of the first real job. */
  async warmUp(): Promise<void> {
    await pskit.lint({ 'effect.xml': '<unit-particle-system/>' });
  },

  async open(sources: Source[]): Promise<{ paths: string[]; texts: Texts }> {
    store = new Store(listEntries(sources, notices), notices);
    const texts = await store.readTexts((done, total) => send({ progress: { done, total } }));
    const paths = [...store.files.keys()];

    if (paths.some((path) => path.includes('/'))) store.files.set(WORK_TREE_MARK, new Uint8Array());
    return { paths, texts };
  },

  read: (paths: string[]): Texts => store.pick(paths),

  write(texts: Texts): void {
    for (const [path, bytes] of texts) store.files.set(path, bytes);
  },

  notices: (): string[] => notices.sentences(),

  /** One for each file, however many uses it has. */
  async listEffects(): Promise<EffectEntry[]> {
    const entries = new Map<string, EffectEntry>();

    for (const { info, source, kind } of (await pskit.dump(store.files)).effects) {
      const path = fileOf(info.path);
      if (!entries.has(path)) {
        entries.set(path, { path, format: source?.format, kind, particles: info.derived.alive ?? 0 });
      }
    }
    return [...entries.values()];
  },

  lint: (options?: pskit.LintOptions) => pskit.lint(store.files, options),
  convert: (options: pskit.ConvertOptions) => pskit.convert(store.files, options),
  dump: (options?: pskit.DumpOptions) => pskit.dump(store.files, options),
  formats: () => pskit.formats(),

  resolve(path: string, files?: Texts): Promise<pskit.Playable> {
    return pskit.resolve(files ? new Map(files).set(WORK_TREE_MARK, new Uint8Array()) : store.files, path);
  },
};

onmessage = async ({ data: { name, args } }: MessageEvent<Request>): Promise<void> => {
  try {
    send({ result: await Reflect.apply(jobs[name], undefined, args) });
  } catch (error) {
    send({ error: messageOf(error) });
  }
};

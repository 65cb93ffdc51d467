import type * as pskit from '../src/index.js';
import { isImage } from './assets.js';
import type { Source } from './intake/source.js';
import { messageOf } from './words.js';
import { WorkerClient } from './worker-client.js';
import type { EffectEntry, Jobs, Packed } from './worker.js';

export type { Finding, Playable } from '../src/index.js';

/** How long typing must pause before all the files are checked again. */
const RECHECK_MILLISECONDS = 700;
/** How long a job may go without a sign of life. */
const PATIENCE_SECONDS = 30;

/** The worker that holds the files and runs the tools. */
export type Checker = WorkerClient<Jobs>;

export function createChecker(): Checker {
  return new WorkerClient({
    script: 'worker.js',
    patienceSeconds: PATIENCE_SECONDS,
    tooSlow: `This took more than ${PATIENCE_SECONDS} seconds, so it was stopped. No edit is lost.`,
    dead: 'The checker stopped, or could not be loaded. Try again.',
  });
}

function areEqual(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a === b || (!!a && !!b && a.length === b.length && a.every((byte, index) => byte === b[index]));
}

/** The files that were opened, and their edits. The edits live here, so they outlast the worker that mirrors them. */
export class Workspace {
  /** The last check of all the files, with notes. */
  report: pskit.LintReport | undefined;
  /** What went wrong in reading or checking the files, apart from the findings. */
  problems: string[] = [];
  /** The image for effects that have none, in previews and conversions. */
  texture: string | undefined;

  private readonly edits = new Map<string, Uint8Array>();
  private readonly added = new Map<string, Uint8Array>();
  private readonly saved = new Map<string, Uint8Array>();
  private readonly listeners = new Set<() => void>();
  private effectList: Promise<EffectEntry[]> | undefined;
  private recheck: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    private readonly worker: Checker,
    private readonly allPaths: string[],
    private readonly originals: Map<string, Uint8Array>,
  ) {}

  /** It takes over `worker`. Rejects with a message for the user. */
  static async open(sources: Source[], worker: Checker): Promise<Workspace> {
    const { paths, texts } = await worker.call('open', sources);
    const workspace = new Workspace(worker, paths, texts);

    worker.restore = () => [
      { name: 'open', args: [sources] },
      { name: 'write', args: [new Map([...texts, ...workspace.added, ...workspace.edits])] },
    ];
    return workspace;
  }

  close(): void {
    clearTimeout(this.recheck);
    this.listeners.clear();
    this.worker.close();
  }

  paths(): string[] {
    return this.allPaths;
  }

  /** A file as it is edited. Textures and models stay in the worker, unless `load` has asked for them. */
  read(path: string): Uint8Array | undefined {
    return this.edits.get(path) ?? this.originals.get(path);
  }

  /** Makes sure that `read` has a file, whatever its extension. False if there is no such file. */
  async load(path: string): Promise<boolean> {
    if (!this.originals.has(path)) {
      for (const [name, bytes] of await this.worker.call('read', [path])) this.originals.set(name, bytes);
    }
    return this.originals.has(path);
  }

  write(path: string, bytes: Uint8Array): void {
    if (areEqual(bytes, this.originals.get(path))) this.edits.delete(path);
    else this.edits.set(path, bytes);
    // A worker that fails is replaced by one that has all the edits.
    this.worker.call('write', new Map([[path, bytes]])).catch(() => undefined);
    this.effectList = undefined;
    clearTimeout(this.recheck);
    this.recheck = setTimeout(() => void this.check(), RECHECK_MILLISECONDS);
    this.notify();
  }

  /** Takes in more files, which are no edits. */
  async add(files: Map<string, Uint8Array>): Promise<void> {
    const known = new Set(this.allPaths);

    await this.worker.call('write', files);
    for (const [path, bytes] of files) {
      if (!known.has(path)) this.allPaths.push(path);
      this.added.set(path, bytes);
      this.originals.set(path, bytes);
    }
    this.effectList = undefined;
    await this.check();
  }

  useTexture(path: string | undefined): void {
    this.texture = path;
    this.effectList = undefined;
    this.notify();
  }

  /** Takes the only image as `texture`, unless it might reach an effect that is meant to have none. */
  async guessTexture(): Promise<void> {
    const images = this.allPaths.filter(isImage);

    if (images.length !== 1) return;
    const effects = await this.effects().catch(() => []);
    const isWanted = effects.some(({ needsImage }) => needsImage) && effects.every(({ format }) => format === 'pixi');
    if (isWanted) this.useTexture(images[0]);
  }

  revert(path: string): void {
    const original = this.originals.get(path);
    if (original) this.write(path, original);
  }

  editedPaths(): string[] {
    return [...this.edits.keys()].sort();
  }

  /** The edited files that have not been downloaded as they are now. */
  unsavedPaths(): string[] {
    return this.editedPaths().filter((path) => !areEqual(this.edits.get(path), this.saved.get(path)));
  }

  markSaved(paths: string[]): void {
    for (const path of paths) {
      const bytes = this.read(path);
      if (bytes) this.saved.set(path, bytes);
    }
    this.notify();
  }

  findings(): pskit.Finding[] {
    return this.report?.findings ?? [];
  }

  /** `listener` hears of each edit, download and check. Call the result to end that. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Checks all the files. It never rejects: a failure is among `problems`. */
  async check(): Promise<void> {
    try {
      this.report = await this.worker.callInBackground('lint', { severity: 'note' });
      this.problems = await this.worker.call('notices');
    } catch (error) {
      this.report = undefined;
      this.problems = [`The files could not be checked. ${messageOf(error)}`];
    }
    this.notify();
  }

  effects(): Promise<EffectEntry[]> {
    return (this.effectList ??= this.worker.callInBackground('listEffects'));
  }

  lint(options?: pskit.LintOptions): Promise<pskit.LintReport> {
    return this.worker.call('lint', options);
  }

  convert(options: pskit.ConvertOptions): Promise<pskit.ConvertResult> {
    return this.worker.call('convert', { texture: this.texture, ...options });
  }

  convertToZip(options: pskit.ConvertOptions): Promise<Packed> {
    return this.worker.call('convertToZip', { texture: this.texture, ...options });
  }

  dump(options?: pskit.DumpOptions): Promise<pskit.DumpResult> {
    return this.worker.call('dump', options);
  }

  /** One effect as its mod uses it; or, with `files`, one of those. Rejects with a message for the user. */
  resolve(path: string, files?: Map<string, Uint8Array>): Promise<pskit.Playable> {
    return this.worker.call('resolve', path, files ? {} : { texture: this.texture }, files);
  }

  private notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}

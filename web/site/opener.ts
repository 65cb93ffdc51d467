import type { LintReport } from '../src/index.js';
import type { Source } from './intake/source.js';
import { counted } from './words.js';
import { WorkerClient } from './worker-client.js';
import type { Progress } from './worker.js';
import { Workspace } from './workspace.js';

const WHAT_IS_READ = 'pskit reads Glest XML, txt, GameCrom JSON, Empeld, Cocos, Starling, PixiJS and psjson. ' +
  'Open textures together with their effects.';

/** The name of what was dropped. */
export function titleOf(sources: Source[]): string {
  const [first, ...others] = new Set(sources.map(({ path }) => path.split('/')[0]));
  return others.length > 0 ? `${first} and ${others.length} more` : (first ?? '');
}

/** A lone file that is no effect gets a finding. If it is text, it may be a broken effect, so it is shown. */
function hasSomethingToShow(workspace: Workspace, { files, findings }: LintReport): boolean {
  return files > 0 || findings.some(({ rule, path }) => rule !== 'not-an-effect' || workspace.read(path));
}

function expectEffects(workspace: Workspace, title: string): void {
  const { report, problems } = workspace;

  if (!report) throw new Error(problems.join('\n'));
  if (hasSomethingToShow(workspace, report)) return;
  const looked = `No particle effects were found in ${title} (${counted(workspace.paths().length, 'file')}).`;
  const isMisconfigured = report.failures.some((failure) => failure.includes('.pslint.json'));
  if (isMisconfigured) throw new Error([`${title} could not be checked.`, ...report.failures].join('\n'));
  throw new Error([looked, ...problems, WHAT_IS_READ].join('\n'));
}

/** Opens each drop in a worker of its own, so that one that fails or is cancelled leaves the last as it was. */
export class Opener {
  private spare: WorkerClient | undefined;
  private busy: WorkerClient | undefined;

  /** Starts a worker for the next drop, which then need not wait for it. */
  prepare(): void {
    this.spare ??= new WorkerClient();
    // The drop's own jobs will report a worker that cannot run.
    this.spare.call('warmUp').catch(() => undefined);
  }

  /** Reads and checks the files. Rejects with a message for the user. */
  async open(sources: Source[], onProgress: (step: string, progress?: Progress) => void): Promise<Workspace> {
    const worker = this.spare ?? new WorkerClient();
    const title = titleOf(sources);

    this.spare = undefined;
    this.busy = worker;
    try {
      onProgress(`Reading ${title}…`);
      worker.onProgress = (progress) => onProgress(`Reading ${title}…`, progress);
      const workspace = await Workspace.open(sources, worker);
      worker.onProgress = () => undefined;
      onProgress(`Checking ${title}…`);
      await workspace.check();
      expectEffects(workspace, title);
      return workspace;
    } catch (error) {
      worker.close();
      throw error;
    } finally {
      if (this.busy === worker) this.busy = undefined;
    }
  }

  cancel(): void {
    this.busy?.close();
  }
}

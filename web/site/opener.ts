import type { LintReport } from '../src/index.js';
import { isAsset } from './assets.js';
import type { Source } from './intake/source.js';
import { counted } from './words.js';
import type { Progress } from './worker-jobs.js';
import { type Checker, createChecker, Workspace } from './workspace.js';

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

function isMisconfigured({ failures }: LintReport): boolean {
  return failures.some((failure) => failure.includes('.pslint.json'));
}

export function hasOnlyAssets(workspace: Workspace): boolean {
  const { report } = workspace;

  if (!report || hasSomethingToShow(workspace, report) || isMisconfigured(report)) return false;
  return workspace.paths().some(isAsset);
}

/** The effect of a drop of loose files, if it has just one and the gallery would have nothing more to say. */
export async function loneEffect(workspace: Workspace, sources: Source[]): Promise<string | undefined> {
  const { report, problems } = workspace;

  if (report?.files !== 1 || problems.length + report.failures.length > 0) return undefined;
  const [effect] = await workspace.effects().catch(() => []);
  const isLoose = sources.some(({ path }) => path === effect?.path && !path.includes('/'));
  return isLoose && report.findings.every(({ path }) => path === effect?.path) ? effect?.path : undefined;
}

function expectEffects(workspace: Workspace, title: string): void {
  const { report, problems } = workspace;

  if (!report) throw new Error(problems.join('\n'));
  if (hasSomethingToShow(workspace, report)) return;
  const looked = `No particle effects were found in ${title} (${counted(workspace.paths().length, 'file')}).`;
  if (isMisconfigured(report)) throw new Error([`${title} could not be checked.`, ...report.failures].join('\n'));
  throw new Error([looked, ...problems, WHAT_IS_READ].join('\n'));
}

/** Opens each drop in a worker of its own, so that one that fails or is cancelled leaves the last as it was. */
export class Opener {
  private spare: Checker | undefined;
  private busy: Checker | undefined;

  /** Starts a worker for the next drop, which then need not wait for it. */
  prepare(): void {
    this.spare ??= createChecker();
    // The drop's own jobs will report a worker that cannot run.
    this.spare.call('warmUp').catch(() => undefined);
  }

  /** Reads and checks the files. Rejects with a message for the user, also for assets alone unless `takesAssets`. */
  async open(
    sources: Source[],
    onProgress: (step: string, progress?: Progress) => void,
    takesAssets = false,
  ): Promise<Workspace> {
    const worker = this.spare ?? createChecker();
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
      if (!takesAssets || !hasOnlyAssets(workspace)) expectEffects(workspace, title);
      await workspace.guessTexture();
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

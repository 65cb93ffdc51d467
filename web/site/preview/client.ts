// Runs jobs in the worker that plays effects, one at a time. A worker that hangs or dies is replaced.
import type { Jobs, Reply, Request } from './protocol.js';

const PATIENCE_MS = 20_000;
/** A worker that has had no job for this long, and holds no effect, gives back its memory and its WebGL context. */
const IDLE_MS = 30_000;

export class Client {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private idleTimer?: number;
  private readonly slots = new Set<unknown>();

  run<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): ReturnType<Jobs[Job]> {
    const result = this.queue.then(() => this.send({ job, args }));
    this.queue = result.catch(() => undefined);
    return result as ReturnType<Jobs[Job]>;
  }

  private async send(request: Request): Promise<unknown> {
    if (typeof OffscreenCanvas === 'undefined') throw new Error('This browser is too old to show effects.');
    if (request.job === 'load') this.slots.add(request.args[0]);
    if (request.job === 'unload') this.slots.delete(request.args[0]);

    window.clearTimeout(this.idleTimer);
    const reply = await this.exchange(request);
    if (this.slots.size === 0) this.idleTimer = window.setTimeout(() => this.stop(), IDLE_MS);
    if ('error' in reply) throw new Error(reply.error);
    return reply.result;
  }

  private exchange(request: Request): Promise<Reply> {
    const worker = (this.worker ??= new Worker(new URL('preview-worker.js', import.meta.url), { type: 'module' }));
    return new Promise((resolve) => {
      const finish = (reply: Reply): void => {
        window.clearTimeout(timer);
        resolve(reply);
      };
      const fail = (error: string): void => {
        this.stop();
        finish({ error });
      };
      const timer = window.setTimeout(fail, PATIENCE_MS, 'This effect takes too long to play, so it was stopped.');
      worker.onmessage = ({ data }: MessageEvent<Reply>) => finish(data);
      worker.onerror = () => fail('The player could not run. Reload the page to try again.');
      worker.postMessage(request);
    });
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

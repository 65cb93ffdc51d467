import type { Jobs, Progress, Reply, Request } from './worker.js';

/** How long a job may go without a sign of life. */
const PATIENCE_SECONDS = 30;

type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

interface Job {
  request: Request;
  isBackground: boolean;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

function startWorker(): Worker {
  return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
}

/** Runs jobs in a worker, one at a time. A worker that hangs or dies fails its job, and is replaced for the next. */
export class WorkerClient {
  onProgress: (progress: Progress) => void = () => undefined;
  /** The requests that bring a new worker to the state of the one that it replaces. */
  restore: () => Request[] = () => [];

  private worker: Worker | undefined;
  private waiting: Job[] = [];
  private running: Job | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;

  constructor() {
    this.worker = this.listenTo(startWorker());
  }

  call<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Promise<Result<Name>> {
    return this.enqueue({ name, args }, false) as Promise<Result<Name>>;
  }

  /** As `call`, but it gives way to all that the user is waiting for. */
  callInBackground<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Promise<Result<Name>> {
    return this.enqueue({ name, args }, true) as Promise<Result<Name>>;
  }

  close(): void {
    this.isClosed = true;
    this.fail('The files were closed.');
  }

  private enqueue(request: Request, isBackground: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ request, isBackground, resolve, reject });
      this.runNext();
    });
  }

  private runNext(): void {
    if (this.isClosed) this.waiting.splice(0).forEach((job) => job.reject(new Error('The files were closed.')));
    if (this.running || this.waiting.length === 0) return;
    const worker = this.worker ?? this.replaceWorker();
    const next = Math.max(this.waiting.findIndex((job) => !job.isBackground), 0);

    [this.running] = this.waiting.splice(next, 1);
    this.watch();
    worker.postMessage(this.running?.request);
  }

  private replaceWorker(): Worker {
    // If it cannot be restored, the jobs that wait would run on the wrong files.
    const reject = (error: Error): void => {
      this.waiting.splice(0).forEach((job) => job.reject(error));
      this.stopWorker();
    };
    const resolve = (): void => undefined;

    this.waiting.unshift(...this.restore().map((request) => ({ request, isBackground: false, resolve, reject })));
    this.worker = this.listenTo(startWorker());
    return this.worker;
  }

  private listenTo(worker: Worker): Worker {
    worker.onmessage = (event: MessageEvent<Reply>) => this.receive(event.data);
    worker.onerror = () => this.fail('The checker stopped, or could not be loaded. Try again.');
    return worker;
  }

  private receive(reply: Reply): void {
    if ('progress' in reply) {
      this.watch();
      this.onProgress(reply.progress);
    } else if ('error' in reply) {
      this.finish((job) => job.reject(new Error(reply.error)));
    } else {
      this.finish((job) => job.resolve(reply.result));
    }
  }

  private watch(): void {
    const message = `This took more than ${PATIENCE_SECONDS} seconds, so it was stopped. No edit is lost.`;

    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.fail(message), PATIENCE_SECONDS * 1000);
  }

  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private fail(message: string): void {
    this.stopWorker();
    this.finish((job) => job.reject(new Error(message)));
  }

  private finish(settle: (job: Job) => void): void {
    clearTimeout(this.watchdog);
    if (this.running) settle(this.running);
    this.running = undefined;
    this.runNext();
  }
}

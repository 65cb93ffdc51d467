import type { JobTable, Progress, Reply, Request } from './worker-jobs.js';

export interface WorkerKind {
  /** Its file, which lies beside the page's own script. */
  script: string;
  /** How long a job may go without a sign of life. */
  patienceSeconds: number;
  /** What the user reads when that time is up, and when the worker dies. */
  tooSlow: string;
  dead: string;
}

type Result<Jobs extends JobTable<Jobs>, Name extends keyof Jobs> = Promise<Awaited<ReturnType<Jobs[Name]>>>;

interface Job<Jobs> {
  request: Request<Jobs>;
  isBackground: boolean;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

const IDLE_SECONDS = 30;

/** Runs jobs in a worker, one at a time. A worker that hangs or dies fails its job, and is replaced for the next. */
export class WorkerClient<Jobs extends JobTable<Jobs>> {
  onProgress: (progress: Progress) => void = () => undefined;
  /** The requests that bring a new worker to the state of the one that it replaces. */
  restore: () => Request<Jobs>[] = () => [];
  /** Whether the worker holds nothing of use. If so, it is stopped after an idle while, to free its memory. */
  isEmpty: () => boolean = () => false;

  private worker: Worker | undefined;
  private waiting: Job<Jobs>[] = [];
  private running: Job<Jobs> | undefined;
  /** Stops a worker that hangs, or one that is idle. */
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;

  constructor(private readonly kind: WorkerKind) {}

  call<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Result<Jobs, Name> {
    return this.enqueue({ name, args }, false) as Result<Jobs, Name>;
  }

  /** As `call`, but it gives way to all that the user is waiting for. */
  callInBackground<Name extends keyof Jobs>(name: Name, ...args: Parameters<Jobs[Name]>): Result<Jobs, Name> {
    return this.enqueue({ name, args }, true) as Result<Jobs, Name>;
  }

  close(): void {
    this.isClosed = true;
    this.fail('The files were closed.');
  }

  private enqueue(request: Request<Jobs>, isBackground: boolean): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ request, isBackground, resolve, reject });
      this.runNext();
    });
  }

  private runNext(): void {
    if (this.isClosed) this.waiting.splice(0).forEach((job) => job.reject(new Error('The files were closed.')));
    if (this.running || this.waiting.length === 0) return;
    const worker = this.worker ?? this.startWorker();
    const next = Math.max(this.waiting.findIndex((job) => !job.isBackground), 0);

    [this.running] = this.waiting.splice(next, 1);
    this.watch();
    worker.postMessage(this.running?.request);
  }

  private startWorker(): Worker {
    // If it cannot be restored, the jobs that wait would run on the wrong files.
    const reject = (error: Error): void => {
      this.waiting.splice(0).forEach((job) => job.reject(error));
      this.stopWorker();
    };
    const resolve = (): void => undefined;

    this.waiting.unshift(...this.restore().map((request) => ({ request, isBackground: false, resolve, reject })));
    this.worker = new Worker(new URL(this.kind.script, import.meta.url), { type: 'module' });
    this.worker.onmessage = (event: MessageEvent<Reply>) => this.receive(event.data);
    this.worker.onerror = () => this.fail(this.kind.dead);
    return this.worker;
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
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.fail(this.kind.tooSlow), this.kind.patienceSeconds * 1000);
  }

  private stopWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private fail(message: string): void {
    this.stopWorker();
    this.finish((job) => job.reject(new Error(message)));
  }

  private finish(settle: (job: Job<Jobs>) => void): void {
    clearTimeout(this.watchdog);
    if (this.running) settle(this.running);
    this.running = undefined;
    if (this.isEmpty()) this.watchdog = setTimeout(() => this.stopWorker(), IDLE_SECONDS * 1000);
    this.runNext();
  }
}

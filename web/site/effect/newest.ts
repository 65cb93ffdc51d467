/** Tells a job that a newer request has come since it started. */
export type IsStale = () => boolean;

export interface Newest {
  /** Runs the job now, or once more after the run that is under way, however many requests come meanwhile. */
  request(): void;
  stop(): void;
}

/** Keeps a job from piling up behind fast typing. The job must handle its own failures. */
export function newest(job: (isStale: IsStale) => Promise<void>): Newest {
  let isWanted = false;
  let isRunning = false;
  let isStopped = false;

  async function run(): Promise<void> {
    isRunning = true;
    try {
      while (isWanted && !isStopped) {
        isWanted = false;
        await job(() => isWanted || isStopped);
      }
    } finally {
      isRunning = false;
    }
  }

  return {
    request() {
      isWanted = true;
      if (!isRunning) void run();
    },
    stop() {
      isStopped = true;
    },
  };
}

// What the page and its workers say to each other, and the workers' end of it. worker-client.ts is the page's end.

export interface Progress {
  done: number;
  total: number;
}

/** A worker's functions, by name. */
export type JobTable<Jobs> = Record<keyof Jobs, (...args: never[]) => unknown>;
export type Request<Jobs> = { name: keyof Jobs; args: unknown[] };
export type Reply = { progress: Progress } | { result: unknown } | { error: string };

function send(reply: Reply, transfer: Transferable[] = []): void {
  postMessage(reply, { transfer });
}

/** Also tells the page that a long job has not hung. */
export function sendProgress(done: number, total: number): void {
  send({ progress: { done, total } });
}

/** Answers the page's requests. `explain` words a failure for the user. A result's images are moved, not copied. */
export function serve<Jobs extends JobTable<Jobs>>(jobs: Jobs, explain: (error: unknown) => string): void {
  onmessage = async ({ data: { name, args } }: MessageEvent<Request<Jobs>>): Promise<void> => {
    try {
      const result: unknown = await Reflect.apply(jobs[name], jobs, args);
      send({ result }, Object.values(result ?? {}).filter((value) => value instanceof ImageBitmap));
    } catch (error) {
      send({ error: explain(error) });
    }
  };
}

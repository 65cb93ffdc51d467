import { WorkerClient } from '../worker-client.js';
import type { Playable } from '../workspace.js';
import { type Jobs, PREVIEW_WORKER } from './protocol.js';

/** Not the previews' worker, so that an edit never waits for a gallery. */
const client = new WorkerClient<Jobs>(PREVIEW_WORKER);

client.isEmpty = () => true;

/** A small picture of an effect at its most telling moment. Rejects with a message for the user. */
export function thumbnail(playable: Playable): Promise<Blob> {
  return client.call('thumbnail', playable);
}

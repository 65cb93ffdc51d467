import type { Playable } from '../workspace.js';
import { Client } from './client.js';

/** Not the previews' worker, so that an edit never waits for a gallery. */
const client = new Client();

/** A small picture of an effect at its most telling moment. Rejects with a message for the user. */
export function thumbnail(playable: Playable): Promise<Blob> {
  return client.run('thumbnail', playable);
}

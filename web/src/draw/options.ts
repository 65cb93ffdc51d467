import type { PlayerOptions } from '../player.js';

export interface DrawOptions extends PlayerOptions {
  /** Hears of each texture or model that cannot be drawn. By default that goes to console.warn. */
  onWarning?: (message: string) => void;
}

/** Tells each warning once, though several emitters may share its cause. */
export function tellWarnings(warnings: string[], options: DrawOptions): void {
  for (const message of new Set(warnings)) {
    if (options.onWarning) options.onWarning(message);
    else console.warn(`pskit: ${message}`);
  }
}

// An effect that can be wound to any time. The same time always gives the same particles.
import { type Effect, parseEffect } from '../../src/player.js';
import { ParticleEffect } from '../../src/three.js';
import type { Playable } from '../workspace.js';
import { Assets } from './assets.js';
import { type Team, TEAMS } from './palette.js';
import { SEED } from './survey.js';

const STEPS_A_SECOND = 60;

export class Recording {
  private steps = Infinity;
  private team?: Team;

  private constructor(
    readonly effect: Effect,
    readonly object: ParticleEffect,
    readonly warnings: string[],
  ) {}

  static async of(playable: Playable, maxParticles: number): Promise<Recording> {
    if (typeof OffscreenCanvas === 'undefined') throw new Error('This browser is too old to show effects.');
    const assets = new Assets(playable);
    const warnings = new Set<string>();
    const onWarning = (warning: string): void => void warnings.add(assets.explain(warning));
    try {
      const effect = await parseEffect(playable.files.get(playable.main) ?? '', (path) => assets.locate(path));
      const object = await ParticleEffect.from(effect, { seed: SEED, maxParticles, onWarning });
      return new Recording(effect, object, [...warnings]);
    } finally {
      assets.dispose();
    }
  }

  windTo(time: number, team: Team): void {
    const { player } = this.object;
    const steps = Math.round(time * STEPS_A_SECOND);
    if (steps < this.steps || team !== this.team) {
      const [red, green, blue] = TEAMS[team];
      player.setTeamColor(red, green, blue);
      player.restart();
      this.steps = 0;
      this.team = team;
    }
    for (; this.steps < steps; this.steps++) player.step(1 / STEPS_A_SECOND);
    this.object.update(0);
  }

  dispose(): void {
    this.object.dispose();
  }
}

// The measurements that scripts/bench-web prints. It is run from build-web/bench/.
import os from 'node:os';
import { dropToCheck, editToPicture } from './page.js';
import { playerSize } from './size.js';
import { stepping } from './stepping.js';
import type { Result } from './result.js';

const [pixiEffects = '.', mod = '.'] = process.argv.slice(2);
const measurements: (() => Promise<Result>)[] = [
  playerSize,
  () => stepping(pixiEffects),
  () => dropToCheck(mod),
  () => editToPicture(mod),
];

if ((os.loadavg()[0] ?? 0) > os.availableParallelism()) {
  console.log('The machine is busy, which inflates the times and their ratios.');
}
for (const measure of measurements) {
  const { name, measured, target, isMet } = await measure();

  console.log(`${name}: ${measured}. Target: ${target}, ${isMet ? 'met' : 'MISSED'}.`);
}

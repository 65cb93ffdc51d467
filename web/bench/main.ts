// The measurements that scripts/bench-web prints. It is run from build-web/bench/.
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

for (const measure of measurements) {
  const { name, measured, target, isMet } = await measure();

  console.log(`${name}: ${measured}. Target: ${target}, ${isMet ? 'met' : 'MISSED'}.`);
}

// The measurements that scripts/bench-web prints. It is run from build-web/bench/.
import { playerSize } from './size.js';
import { stepping } from './stepping.js';
import type { Result } from './result.js';

const [pixiEffects = '.'] = process.argv.slice(2);
const measurements: (() => Promise<Result>)[] = [
  playerSize,
  () => stepping(pixiEffects),
];

for (const measure of measurements) {
  const { name, measured, target, isMet } = await measure();

  console.log(`${name}: ${measured}. Target: ${target}, ${isMet ? 'met' : 'MISSED'}.`);
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseEffect } from '../src/player.js';
import { cameraFor, closeUpOf, frameOf, type Marks, NO_ORBIT, stillSuits } from '../site/preview/camera.js';
import type { Survey } from '../site/preview/protocol.js';
import { surveyOf } from '../site/preview/survey.js';

function marksAt(radius: number, ...positions: [number, number, number][]): Marks {
  return positions.map((position) => ({ position, radius, light: 1 }));
}

function surveyWith(marks: Marks, more: Partial<Survey> = {}): Survey {
  const kind = { isEndless: false, isFlat: false, isProjectile: false, isDark: false };
  return { seconds: 1, ...kind, marks, best: { time: 0, marks }, ...more };
}

const rounded = (numbers: number[]): number[] => numbers.map((number) => Math.round(number * 1000) / 1000 + 0);
const solid = surveyWith(marksAt(1, [0, 0, -2], [0, 0, 2]));
const flat = surveyWith(marksAt(1, [0, 0, 0], [10, 4, 0]), { isFlat: true });

test("an effect with depth is seen from the game's angle, unless it is beside a flat one", () => {
  assert.equal(frameOf([solid]).pitch, 60);
  assert.equal(frameOf([flat]).pitch, 0);
  assert.equal(frameOf([solid, flat]).pitch, 0);
});

test('one frame holds both effects', () => {
  const { centre, size } = frameOf([surveyWith(marksAt(1, [-4, 0, 0])), flat]);
  assert.deepEqual(rounded([...centre, ...size]), [3, 2, 0, 16, 6, 2]);
});

test('a projectile flies across the picture, with the middle of its flight in the middle', () => {
  const bolt = surveyWith(marksAt(0.5, [0, 1, 0], [0, 1, 10]), { isProjectile: true });
  const frame = frameOf([bolt]);
  assert.deepEqual(rounded(frame.size), [11, 1, 1]);
  assert.deepEqual(rounded(cameraFor(bolt, frame, NO_ORBIT).target), [0, 1, 5]);
});

test('a faint stray, or what has left the screen, does not shrink the rest', () => {
  const stray: Marks = [{ position: [500, 0, 0], radius: 1, light: 0.001 }];
  assert.equal(frameOf([surveyWith([...flat.marks, ...stray])]).size[0], 12);
  assert.equal(frameOf([{ ...flat, marks: marksAt(1, [0, 0, 0], [500, 0, 0]) }]).size[0], 64);
});

test('an effect with nothing to see still has a frame', () => {
  assert.deepEqual(frameOf([surveyWith([])]).size, [2, 2, 2]);
  assert.deepEqual(closeUpOf(surveyWith([])).size, [2, 2, 2]);
});

test('a thumbnail closes in on specks', () => {
  const row = Array.from({ length: 101 }, (_, x): [number, number, number] => [x, 0, 0]);
  assert.equal(closeUpOf(surveyWith(marksAt(2, ...row))).size[0], 104);
  assert.ok(closeUpOf(surveyWith(marksAt(0.1, ...row))).size[0] < 50);
});

test('the frame stays through a small edit, and follows a large one', () => {
  const frameAt = (radius: number) => frameOf([surveyWith(marksAt(radius, [0, 0, 0]))]);
  const suits = [0.2, 0.5, 1.4, 2].map((radius) => stillSuits(frameAt(1), frameAt(radius)));
  assert.deepEqual(suits, [false, true, true, false]);
});

test('an endless effect is pictured once it has settled, and not in its opening flash', async () => {
  const flash = { psjson: 2, emission: { rate: 20, burst: 1000, duration: null }, lifespan: { life: 0.2 } };
  const { best, isEndless } = surveyOf(await parseEffect(JSON.stringify(flash)));
  assert.ok(isEndless && best.marks.length > 0);
  assert.ok(best.time > 0.25, `it is pictured at ${best.time} s`);
});

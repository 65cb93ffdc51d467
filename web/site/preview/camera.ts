// How effects are framed. As in psview there is no perspective, so one scale holds all over a picture.
import type { Survey } from './protocol.js';

export type Vector = [number, number, number];

/** A sample of what is seen. `light` is how much it counts. */
export interface Mark {
  position: Vector;
  radius: number;
  light: number;
}
export type Marks = Mark[];

/** In degrees. With both at 0 the camera looks along -Z. */
export interface Angle {
  yaw: number;
  pitch: number;
}

/** What the user has done to the view: degrees that are added, and a factor. */
export interface Orbit extends Angle {
  zoom: number;
}

/** A box along the camera's right, up and back, seen from `pitch` degrees above. */
export interface Frame {
  pitch: number;
  centre: Vector;
  size: Vector;
}

/** It shows at least `width` by `height` units around its target. */
export interface Camera extends Angle {
  target: Vector;
  width: number;
  height: number;
}

export const NO_ORBIT: Orbit = { yaw: 0, pitch: 0, zoom: 1 };

/** How far MegaGlest's camera looks down when a game starts. */
const GAME_PITCH = 60;
/** A projectile flies along +Z, which this puts to the right. */
const SIDE_YAW = -90;
/** The share of the picture that the frame fills. */
const FILL = 0.86;
/** The share of the light that may lie beyond each edge, so that a few strays do not shrink the rest. */
const STRAY_LIGHT = 0.004;
const CLOSE_UP_STRAYS = [0.05, 0.12, 0.2, 0.3];
const MOST_RADII_ACROSS = 80;
/** In units: half of a screen of 2048 pixels, at the usual 32 pixels a unit. */
const HALF_SCREEN = 32;
const SMALLEST_SIDE = 0.01;
/** After an edit the frame stays, so that a change of size shows, unless the effect grew or shrank by this much. */
const MOST_GROWTH = 1.5;
const MOST_SHRINKAGE = 3;

type Range = [low: number, high: number];

/** The camera's right, up and back. */
export function axesOf({ yaw, pitch }: Angle): [Vector, Vector, Vector] {
  const [sinYaw, cosYaw] = sineAndCosine(yaw);
  const [sinPitch, cosPitch] = sineAndCosine(pitch);
  return [
    [cosYaw, 0, -sinYaw],
    [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
    [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
  ];
}

function sineAndCosine(degrees: number): [number, number] {
  const radians = (degrees * Math.PI) / 180;
  return [Math.sin(radians), Math.cos(radians)];
}

function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function yawOf(survey: Survey): number {
  return survey.isProjectile && !survey.isFlat ? SIDE_YAW : 0;
}

/** Effects are compared in one view, so one that is flat has them all seen face on. */
function pitchOf(surveys: Survey[]): number {
  const hasDepth = (survey: Survey): boolean => survey.marks.some((mark) => mark.position[2] !== 0);
  return surveys.some(hasDepth) && !surveys.some((survey) => survey.isFlat) ? GAME_PITCH : 0;
}

function lightOf(marks: Marks): number {
  return marks.reduce((sum, mark) => sum + mark.light, 0);
}

/** The edge along `axis` beyond which there is only stray light. */
function edgeOf(marks: Marks, axis: Vector, sign: 1 | -1, strayShare: number): number {
  const reaches = marks.map(({ position, radius, light }) => ({ reach: sign * dot(position, axis) + radius, light }));
  let stray = strayShare * lightOf(marks);
  reaches.sort((a, b) => b.reach - a.reach);
  return sign * (reaches.find(({ light }) => (stray -= light) <= 0)?.reach ?? 1);
}

/** A flat effect's particles may fly far beyond any screen. */
function onScreen([low, high]: Range): Range {
  if (high - low < 2 * HALF_SCREEN) return [low, high];
  const start = Math.min(Math.max(low, -HALF_SCREEN), high - 2 * HALF_SCREEN);
  return [start, start + 2 * HALF_SCREEN];
}

/** One frame that holds all of these effects, throughout. */
export function frameOf(surveys: Survey[], strayShare = STRAY_LIGHT): Frame {
  const pitch = pitchOf(surveys);
  const seen = surveys.filter((survey) => survey.marks.length > 0);
  const frame: Frame = { pitch, centre: [0, 0, 0], size: [2, 2, 2] };
  if (seen.length === 0) return frame;

  for (const index of [0, 1, 2] as const) {
    const ranges = seen.map((survey) => {
      const axis = axesOf({ yaw: yawOf(survey), pitch })[index];
      const range: Range = [edgeOf(survey.marks, axis, -1, strayShare), edgeOf(survey.marks, axis, 1, strayShare)];
      return survey.isFlat ? onScreen(range) : range;
    });
    const low = Math.min(...ranges.map((range) => range[0]));
    const high = Math.max(...ranges.map((range) => range[1]));
    frame.centre[index] = (low + high) / 2;
    frame.size[index] = Math.max(high - low, SMALLEST_SIDE);
  }
  return frame;
}

/** A frame for a small picture of the best moment. It gives up the outskirts where the particles would be specks. */
export function closeUpOf(survey: Survey): Frame {
  const { marks } = survey.best;
  const best = [{ ...survey, marks }];
  const radius = marks.reduce((sum, mark) => sum + mark.light * mark.radius, 0) / lightOf(marks);
  const showsSpecks = ({ size }: Frame): boolean => Math.max(size[0], size[1]) > MOST_RADII_ACROSS * radius;
  let frame = frameOf(best);
  for (const share of survey.isProjectile ? [] : CLOSE_UP_STRAYS) {
    if (showsSpecks(frame)) frame = frameOf(best, share);
  }
  return frame;
}

/** Whether `frame` still shows well what is best shown by `wanted`. */
export function stillSuits(frame: Frame, wanted: Frame): boolean {
  const side = Math.max(frame.size[0], frame.size[1]);
  const fits = (index: 0 | 1): boolean =>
    2 * Math.abs(wanted.centre[index] - frame.centre[index]) + wanted.size[index] <= MOST_GROWTH * frame.size[index];
  const isLost = MOST_SHRINKAGE * Math.max(wanted.size[0], wanted.size[1]) < side;
  return frame.pitch === wanted.pitch && fits(0) && fits(1) && !isLost;
}

export function cameraFor(survey: Survey, { pitch, centre, size }: Frame, orbit: Orbit): Camera {
  const yaw = yawOf(survey);
  const [right, up, back] = axesOf({ yaw, pitch });
  const along = (index: 0 | 1 | 2): number => dot([right[index], up[index], back[index]], centre);
  return {
    yaw: yaw + orbit.yaw,
    pitch: pitch + orbit.pitch,
    target: [along(0), along(1), along(2)],
    width: size[0] / FILL / orbit.zoom,
    height: size[1] / FILL / orbit.zoom,
  };
}

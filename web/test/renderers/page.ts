// Runs in the browser: plays effects, and measures their pictures.
import { Box3, Group } from 'three';
import { ParticleEffect } from '../../src/three.js';
import { GROUND, SIDE, stages } from './stages.js';
import type { Renderer, View } from './stages.js';

export interface Figures {
  /** How far the picture is from the bare ground: the sum over its pixels, for red, green and blue. */
  ink: number[];
  /** Of that ink, in pixels from the origin. */
  x: number;
  y: number;
}

interface Sheet {
  frames: Record<string, { frame: { x: number; y: number }; anchor: { x: number; y: number }; duration: number }>;
  meta: { playback: Record<string, { pixelsPerUnit: number; camera: number }> };
}

const CENTRED: View = { pixelsPerUnit: 32, origin: { x: SIDE / 2, y: SIDE / 2 }, degrees: 0 };

function pixelsOf(picture?: CanvasImageSource, left = 0, top = 0): Uint8ClampedArray {
  const context = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('no 2D context');
  context.fillStyle = GROUND;
  context.fillRect(0, 0, SIDE, SIDE);
  if (picture) context.drawImage(picture, -left, -top);
  return context.getImageData(0, 0, SIDE, SIDE).data;
}

function measure(pixels: Uint8ClampedArray, against = pixelsOf()): Figures {
  const ink = [0, 0, 0];
  let [all, x, y] = [0, 0, 0];
  for (const [at, value] of pixels.entries()) {
    if (at % 4 === 3) continue;
    const difference = Math.abs(value - (against[at] ?? 0));
    ink[at % 4] = (ink[at % 4] ?? 0) + difference;
    all += difference;
    x += difference * (((at >> 2) % SIDE) + 0.5);
    y += difference * (Math.floor((at >> 2) / SIDE) + 0.5);
  }
  return { ink, x: x / all - CENTRED.origin.x, y: y / all - CENTRED.origin.y };
}

const look = (renderer: Renderer): Figures => measure(pixelsOf(stages[renderer].draw()));

/** Counts the calls of some of WebGL's functions. */
function countCalls(...names: (keyof WebGL2RenderingContext)[]): () => number {
  const prototype = WebGL2RenderingContext.prototype;
  let calls = 0;
  for (const name of names) {
    const apply = (...args: Parameters<typeof Reflect.apply>): unknown => {
      calls++;
      return Reflect.apply(...args);
    };
    Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name) as object, { apply }));
  }
  return () => calls;
}

const draws = countCalls('drawElements', 'drawElementsInstanced', 'drawArrays', 'drawArraysInstanced');
const texturesMade = countCalls('createTexture');
const texturesFreed = countCalls('deleteTexture');

export const checks = {
  /** Draws the moment that one frame of psview's sprite sheet shows. */
  async compare(renderer: Renderer, name: string, index: number) {
    const sheet = (await (await fetch(`${name}-sheet.json`)).json()) as Sheet;
    const frame = Object.values(sheet.frames)[index];
    const playback = Object.values(sheet.meta.playback)[0];
    if (!frame || !playback) throw new Error(`${name} has no frame ${index}`);
    const origin = { x: frame.anchor.x * SIDE, y: frame.anchor.y * SIDE };
    const view = { pixelsPerUnit: playback.pixelsPerUnit, origin, degrees: playback.camera };
    const image = await createImageBitmap(await (await fetch(`${name}-sheet.png`)).blob());
    const expected = pixelsOf(image, frame.frame.x, frame.frame.y);
    const actor = await stages[renderer].add(`${name}.ps.json`, view);

    actor.effect.update((index * frame.duration) / 1000 + 1e-7);
    const drawsBefore = draws();
    const drawn = pixelsOf(stages[renderer].draw());
    actor.free();
    return { expected: measure(expected), wrong: measure(drawn, expected), draws: draws() - drawsBefore };
  },

  async move(renderer: Renderer, url: string) {
    const { effect, place, free } = await stages[renderer].add(url, CENTRED);
    place(-20, 10);
    effect.update(0.1);
    const placed = look(renderer);
    place(20, -10);
    effect.update(0.1);
    const moved = look(renderer);
    effect.restart();
    effect.teamColor = '#4050e0';
    effect.update(0.1);
    const restarted = look(renderer);
    effect.scale.set(2, 2, 2);
    effect.update(0.1);
    const scaled = look(renderer);
    effect.stop();
    effect.update(5);
    const stopped = { ...look(renderer), isDone: effect.isDone };
    free();
    return { placed, moved, restarted, scaled, stopped };
  },

  /** The effect grows from next to nothing, and then its particle falls. */
  async drop(renderer: Renderer, url: string, height: number) {
    const { effect, place, free } = await stages[renderer].add(url, CENTRED);
    place(20, -height);
    effect.scale.set(1e-9, 1e-9, 1e-9);
    effect.update(0);
    effect.scale.set(1, 1, 1);
    effect.update(0.5);
    const figures = look(renderer);
    free();
    return figures;
  },

  async shoot(renderer: Renderer, url: string) {
    const { effect, place, aim, free } = await stages[renderer].add(url, CENTRED);
    aim(30, -20);
    place(-30, 20);
    for (let steps = 0; steps < 600 && !effect.hasArrived; steps++) effect.update(1 / 60);
    effect.update(0.5);
    const splash = { ...look(renderer), hasArrived: effect.hasArrived };
    free();
    return splash;
  },

  /** How many textures are made or freed at each step in the lives of two effects from one file. */
  async share(renderer: Renderer, url: string) {
    const stage = stages[renderer];
    const counts: number[] = [];
    let held = texturesMade() - texturesFreed();
    const count = (): void => {
      stage.draw();
      counts.push(texturesMade() - texturesFreed() - held);
      held = texturesMade() - texturesFreed();
    };
    const actors = [await stage.add(url, CENTRED), await stage.add(url, CENTRED)];
    for (const { effect } of actors) {
      effect.update(0.1);
      count();
    }
    for (const { free } of actors) {
      free();
      count();
    }
    return counts;
  },

  /** A game's loop, whose first time is below 0, and which goes on after the effect is freed. */
  async loop(renderer: Renderer, url: string) {
    const { effect, free } = await stages[renderer].add(url, CENTRED);
    effect.update(-0.002);
    const wasDone = effect.isDone;
    free();
    effect.update(0.1);
    effect.stop();
    return [wasDone, effect.isDone, effect.hasArrived];
  },

  /** Draws an effect, and then a clone of it that outlives it. */
  async clone(url: string) {
    const { effect, place, free } = await stages.three.add(url, CENTRED);
    if (!(effect instanceof ParticleEffect)) throw new Error('it is not an effect of three.js');
    place(-20, 10);
    effect.teamColor = '#4050e0';
    effect.add(new Group()).update(0.1);
    const original = look('three');
    const hasBounds = !new Box3().setFromObject(effect).isEmpty();
    const clone = effect.clone();
    const extraChildren = clone.children.length - effect.children.length;
    const freedBefore = texturesFreed();
    effect.parent?.add(clone);
    free();
    const freed = [texturesFreed() - freedBefore];
    clone.update(0.1);
    const cloned = look('three');
    clone.dispose();
    freed.push(texturesFreed() - freedBefore);
    return { original, cloned, hasBounds, extraChildren, freed };
  },

  async warn(renderer: Renderer, url: string) {
    const warnings: string[] = [];
    const { effect, free } = await stages[renderer].add(url, CENTRED, (message) => warnings.push(message));
    effect.update(0.1);
    const figures = look(renderer);
    free();
    return { ...figures, warnings };
  },
};

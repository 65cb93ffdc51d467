// Runs in the browser: each renderer on a small canvas, behind one interface.
import { Container, WebGLRenderer as PixiRenderer } from 'pixi.js';
import { MathUtils, OrthographicCamera, Scene, WebGLRenderer as ThreeRenderer } from 'three';
import { ParticleEffect as PixiEffect } from '../../src/pixi.js';
import { loadEffect } from '../../src/player.js';
import { ParticleEffect as ThreeEffect } from '../../src/three.js';

export const SIDE = 96;
export const GROUND = '#405060';

export interface View {
  pixelsPerUnit: number;
  /** The pixel of the world's origin. */
  origin: { x: number; y: number };
  /** How far the camera looks down. */
  degrees: number;
}

/** Places are in pixels from the origin, with y down. */
export interface Actor {
  effect: ThreeEffect | PixiEffect;
  place(x: number, y: number): void;
  aim(x: number, y: number): void;
  free(): void;
}

export interface Stage {
  add(url: string, view: View, onWarning?: (message: string) => void): Promise<Actor>;
  draw(): HTMLCanvasElement;
}

function makeThreeStage(): Stage {
  const renderer = new ThreeRenderer();
  const scene = new Scene();
  let camera = new OrthographicCamera();
  renderer.setSize(SIDE, SIDE);
  renderer.setClearColor(GROUND);
  return {
    async add(url, { pixelsPerUnit, origin, degrees }, onWarning) {
      const source = await loadEffect(url);
      const effect = await ThreeEffect.from(source, { seed: 1, onWarning });
      const edges = [-origin.x, SIDE - origin.x, origin.y, origin.y - SIDE].map((pixels) => pixels / pixelsPerUnit);
      // psview shows a projectile from the side, flying to the right.
      const right = source.isProjectile ? 'z' : 'x';
      camera = new OrthographicCamera(edges[0], edges[1], edges[2], edges[3], -1000, 1000);
      camera.rotation.set(-MathUtils.degToRad(degrees), source.isProjectile ? -Math.PI / 2 : 0, 0, 'YXZ');
      scene.add(effect);
      const inWorld = (x: number, y: number) => ({ x: 0, y: -y / pixelsPerUnit, z: 0, [right]: x / pixelsPerUnit });
      return {
        effect,
        place: (x, y) => effect.position.copy(inWorld(x, y)),
        aim: (x, y) => effect.aim(inWorld(x, y)),
        free: () => effect.dispose(),
      };
    },
    draw() {
      renderer.render(scene, camera);
      return renderer.domElement;
    },
  };
}

async function makePixiStage(): Promise<Stage> {
  const renderer = new PixiRenderer();
  const world = new Container();
  await renderer.init({ width: SIDE, height: SIDE, background: GROUND });
  return {
    async add(url, { pixelsPerUnit, origin }, onWarning) {
      const effect = world.addChild(await PixiEffect.load(url, { seed: 1, pixelsPerUnit, onWarning }));
      world.position.copyFrom(origin);
      return {
        effect,
        place: (x, y) => effect.position.set(x, y),
        aim: (x, y) => effect.aim(x, y),
        free: () => effect.destroy(),
      };
    },
    draw() {
      renderer.render(world);
      return renderer.canvas;
    },
  };
}

export const stages = { three: makeThreeStage(), pixi: await makePixiStage() };
export type Renderer = keyof typeof stages;

// Draws an effect over its ground, off screen. All pictures of a worker come from one WebGL context.
import * as THREE from 'three';
import { axesOf, type Camera } from './camera.js';
import { GROUNDS } from './palette.js';
import { forEachParticle } from './particles.js';
import type { Shot } from './protocol.js';
import type { Recording } from './recording.js';

/** How many pixels one picture may paint, overlaps included. Past that it is drawn smaller. */
const MOST_PAINTED = 60e6;
const PARTICLES_WEIGHED = 100;
const GRID_CELLS = 80;
/** The grid's cells are a power of two units wide, and about this many cross the picture. */
const CELLS_IN_VIEW = 10;
/** How far the camera sees before and behind its target, in widths of the picture. */
const DEPTH = 100;

/** In units. */
interface View {
  width: number;
  height: number;
}

function viewOf({ camera, width, height }: Shot): View {
  const unitsPerPixel = Math.max(camera.width / width, camera.height / height);
  return { width: width * unitsPerPixel, height: height * unitsPerPixel };
}

/** How many times over the particles would cover the picture. */
function overdrawOf(recording: Recording, view: View): number {
  let overdraw = 0;
  for (const emitter of recording.object.player.emitters) {
    const stride = Math.ceil(emitter.count / PARTICLES_WEIGHED);
    forEachParticle(emitter, stride, ({ radius }) => {
      overdraw += stride * Math.min((2 * radius) / view.width, 1) * Math.min((2 * radius) / view.height, 1) || 0;
    });
  }
  return overdraw;
}

function newRenderer(): THREE.WebGLRenderer {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('webgl2', { alpha: false, antialias: false });
  if (!context) throw new Error('This browser has no WebGL 2, so effects cannot be shown. All else works.');
  return new THREE.WebGLRenderer({ canvas, context });
}

export class Stage {
  private readonly renderer = newRenderer();
  private readonly scene = new THREE.Scene();
  private readonly camera = new THREE.OrthographicCamera();
  private readonly grid = new THREE.GridHelper(GRID_CELLS, GRID_CELLS);

  constructor() {
    // The game hides what is under the ground, but an effect's origin is seldom on it.
    Object.assign(this.grid.material, { vertexColors: false, depthWrite: false });
    this.scene.add(this.grid);
  }

  get isLost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  /** The picture is smaller than was asked for if it would take too long to paint. */
  draw(recording: Recording, shot: Shot): OffscreenCanvas {
    const view = viewOf(shot);
    recording.windTo(shot.time, shot.team);
    this.resize(shot, overdrawOf(recording, view));
    this.aim(shot.camera, view);
    this.layGrid(shot, view, recording.effect.isFlat);
    this.renderer.setClearColor(GROUNDS[shot.ground].fill);
    this.scene.add(recording.object);
    this.renderer.render(this.scene, this.camera);
    this.scene.remove(recording.object);
    this.finish();
    return this.renderer.getContext().canvas as OffscreenCanvas;
  }

  private resize({ width, height }: Shot, overdraw: number): void {
    // By halves, so that the size seldom changes.
    const halvings = Math.ceil(Math.log2((overdraw * width * height) / MOST_PAINTED) / 2);
    const scale = 0.5 ** Math.max(halvings, 0);
    const size = new THREE.Vector2(width, height).multiplyScalar(scale).ceil();
    if (!size.equals(this.renderer.getSize(new THREE.Vector2()))) this.renderer.setSize(size.x, size.y, false);
  }

  private aim(camera: Camera, { width, height }: View): void {
    const [, up, back] = axesOf(camera);
    const edges = { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 };
    Object.assign(this.camera, edges, { near: 0, far: 2 * DEPTH * width });
    this.camera.up.set(...up);
    this.camera.position.set(...camera.target).addScaledVector(new THREE.Vector3(...back), DEPTH * width);
    this.camera.lookAt(...camera.target);
    this.camera.updateProjectionMatrix();
  }

  /** It lies on the ground, or stands behind what is flat or seen face on. */
  private layGrid({ camera, ground, hasGrid }: Shot, view: View, isFlat: boolean): void {
    const cell = 2 ** Math.round(Math.log2(view.width / CELLS_IN_VIEW));
    const stands = isFlat || camera.pitch === 0;
    this.grid.visible = hasGrid;
    this.grid.scale.setScalar(cell);
    this.grid.position.set(...camera.target).divideScalar(cell).round().multiplyScalar(cell);
    if (!stands) this.grid.position.y = 0;
    this.grid.rotation.set(stands ? Math.PI / 2 : 0, stands && !isFlat ? (camera.yaw * Math.PI) / 180 : 0, 0, 'YXZ');
    this.grid.material.color.set(GROUNDS[ground].grid);
  }

  /** Reading a pixel waits for the GPU, so that work cannot pile up there and stall the page. */
  private finish(): void {
    const gl = this.renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
}

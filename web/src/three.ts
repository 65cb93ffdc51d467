// pskit/three: draws an effect in a three.js scene, with WebGLRenderer.
import { Color, Group, MathUtils, SRGBColorSpace, Vector3 } from 'three';
import type { ColorRepresentation, Vector3Like } from 'three';
import { tellWarnings } from './draw/options.js';
import type { DrawOptions } from './draw/options.js';
import type { Lease } from './draw/shared.js';
import { loadEffect, Player } from './player.js';
import type { Effect, Emitter } from './player.js';
import type { Layer } from './three/layer.js';
import { leaseModel, ModelLayer } from './three/model.js';
import type { Model } from './three/model.js';
import { leaseImages, ParticleLayer } from './three/particles.js';
import type { Images } from './three/particles.js';

export type ParticleEffectOptions = DrawOptions;

interface Assets {
  emitter: Emitter;
  images: Lease<Images>;
  model: Lease<Model> | undefined;
}

/** An effect that grows from nothing would otherwise start so far out that floats could not place its particles. */
const LEAST_STARTING_SCALE = 0.01;

const scratch = new Vector3();

async function loadAssets(effect: Effect, emitter: Emitter): Promise<Assets> {
  const { look } = emitter;
  const [images, model] = await Promise.all([
    leaseImages(look),
    look.modelPath ? leaseModel(effect, look.modelPath) : undefined,
  ]);
  return { emitter, images, model };
}

function warningsOf({ images, model }: Assets): string[] {
  return images.value.warnings.concat(model?.value.warnings ?? []);
}

/**
 * A playing effect. Its place in the world, its turn about Y and its scale along X apply at each update().
 * Particles that are not local stay behind when it, or a parent, moves.
 */
export class ParticleEffect extends Group {
  readonly player: Player;

  readonly #assets: Assets[];
  readonly #layers: Layer[] = [];
  /** Where it last stood in the world, and the same place in the player's units. They differ if it is scaled. */
  readonly #inWorld = new Vector3();
  readonly #inPlayer = new Vector3();
  #scale = 1;
  #target: Vector3 | undefined;
  #teamColor: ColorRepresentation = 'red';
  #hasStarted = false;
  #isDisposed = false;

  /** Fetches a resolved psjson file, with its textures and models. */
  static async load(url: string | URL, options: ParticleEffectOptions = {}): Promise<ParticleEffect> {
    return ParticleEffect.from(await loadEffect(url), options);
  }

  /** Any number may play one effect. They share its textures and models. */
  static async from(effect: Effect, options: ParticleEffectOptions = {}): Promise<ParticleEffect> {
    const player = new Player(effect, options);
    const assets = await Promise.all(player.emitters.map((emitter) => loadAssets(effect, emitter)));
    tellWarnings(assets.flatMap(warningsOf), options);
    return new ParticleEffect(player, assets);
  }

  private constructor(player: Player, assets: Assets[]) {
    super();
    this.player = player;
    this.#assets = assets;
    for (const { emitter, images, model } of assets) {
      for (const part of model?.value.parts ?? []) this.#layers.push(new ModelLayer(emitter, part));
      this.#layers.push(new ParticleLayer(emitter, images.value));
    }
    this.add(...this.#layers);
  }

  /** Whether no particle is alive, and none will be born. */
  get isDone(): boolean {
    return this.player.isDone;
  }

  /** Whether it is a projectile that has reached its target. */
  get hasArrived(): boolean {
    return this.player.hasArrived;
  }

  /** For effects that take a team's colour. It is red at first. */
  get teamColor(): ColorRepresentation {
    return this.#teamColor;
  }

  set teamColor(color: ColorRepresentation) {
    const { r, g, b } = new Color(color).getRGB(new Color(), SRGBColorSpace);
    this.#teamColor = color;
    this.player.setTeamColor(r, g, b);
  }

  /** Plays on. Call it in each frame, after moving the effect. */
  update(seconds: number): void {
    if (this.#isDisposed) return;
    this.#follow();
    this.player.step(seconds);
    this.#hasStarted = true;
    this.#refresh();
  }

  /** Gives a projectile its target in the world. One that has set off takes it when it is restarted. */
  aim(target: Vector3Like): void;
  aim(x: number, y: number, z: number): void;
  aim(first: Vector3Like | number, y = 0, z = 0): void {
    this.#target = typeof first === 'number' ? new Vector3(first, y, z) : new Vector3().copy(first);
    this.#follow();
  }

  /** Ends emission. The live particles play on. */
  stop(): void {
    this.player.stop();
  }

  /** Clears the particles, and starts again. */
  restart(): void {
    this.#hasStarted = false;
    this.#follow();
    this.player.restart();
    this.#refresh();
  }

  /** Takes it out of the scene and frees it, with the textures and models that no other effect uses. */
  override dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.removeFromParent();
    this.remove(...this.#layers);
    for (const layer of this.#layers) layer.dispose();
    for (const { images, model } of this.#assets) {
      images.release();
      model?.release();
    }
    this.player.dispose();
  }

  /** The player is moved by differences, so that a change of scale is about the effect and not the origin. */
  #follow(): void {
    this.updateWorldMatrix(true, false);
    const scale = (this.#scale = scratch.setFromMatrixColumn(this.matrixWorld, 0).length());
    const place = this.#inPlayer;
    const moved = scratch.setFromMatrixPosition(this.matrixWorld).sub(this.#inWorld);

    this.#inWorld.setFromMatrixPosition(this.matrixWorld);
    if (!this.#hasStarted) place.copy(this.#inWorld).divideScalar(Math.max(scale, LEAST_STARTING_SCALE));
    else if (scale > 0) place.addScaledVector(moved, 1 / scale);
    this.player.place(place.x, place.y, place.z);

    const ahead = scratch.setFromMatrixColumn(this.matrixWorld, 2);
    this.player.turn(MathUtils.radToDeg(Math.atan2(ahead.x, ahead.z)));

    if (!this.#target || this.#hasStarted || scale === 0) return;
    const target = scratch.subVectors(this.#target, this.#inWorld).divideScalar(scale).add(place);
    this.player.aim(target.x, target.y, target.z);
  }

  #refresh(): void {
    const scale = this.#scale;
    const origin = scratch.copy(this.#inWorld).addScaledVector(this.#inPlayer, -scale);
    for (const layer of this.#layers) {
      layer.matrixWorld.makeScale(scale, scale, scale).setPosition(origin);
      layer.boundingSphere.center.copy(this.#inPlayer);
      layer.layers.mask = this.layers.mask;
      layer.refresh();
    }
  }
}

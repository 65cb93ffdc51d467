// pskit/three: draws an effect in a three.js scene, with WebGLRenderer.
import { Color, Group, MathUtils, SRGBColorSpace, Vector3 } from 'three';
import type { ColorRepresentation, Vector3Like } from 'three';
import { tellWarnings } from './draw/options.js';
import type { DrawOptions } from './draw/options.js';
import type { Lease } from './draw/shared.js';
import { loadEffect, Player } from './player.js';
import type { Effect, Emitter, PlayerOptions } from './player.js';
import { Layer } from './three/layer.js';
import { leaseModel, ModelLayer } from './three/model.js';
import type { Model } from './three/model.js';
import { leaseImages, ParticleLayer } from './three/particles.js';
import type { Images } from './three/particles.js';

export type ParticleEffectOptions = DrawOptions;

/** What one emitter is drawn with. */
interface Assets {
  images: Lease<Images>;
  model: Lease<Model> | undefined;
}

/** An effect that grows from nothing would otherwise start so far out that floats could not place its particles. */
const LEAST_STARTING_SCALE = 0.01;

const scratch = new Vector3();

async function loadAssets(effect: Effect, { look }: Emitter): Promise<Assets> {
  const [images, model] = await Promise.all([leaseImages(look), leaseModel(effect, look)]);
  return { images, model };
}

function layersOf(emitter: Emitter, { images, model }: Assets): Layer[] {
  const parts = model?.value.parts ?? [];
  return [...parts.map((part) => new ModelLayer(emitter, part)), new ParticleLayer(emitter, images.value)];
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
  readonly #options: PlayerOptions;
  readonly #layers: Layer[];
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
    return new ParticleEffect(player, assets, options);
  }

  private constructor(player: Player, assets: Assets[], { seed, maxParticles }: PlayerOptions) {
    super();
    this.player = player;
    this.#assets = assets;
    this.#options = { seed, maxParticles };
    this.#layers = player.emitters.flatMap((emitter, index) => layersOf(emitter, assets[index] as Assets));
    this.add(...this.#layers);
  }

  /** Whether no particle is alive, and none will be born. It is true once the effect is disposed of. */
  get isDone(): boolean {
    return this.#isDisposed || this.player.isDone;
  }

  /** Whether it is a projectile that has reached its target. */
  get hasArrived(): boolean {
    return !this.#isDisposed && this.player.hasArrived;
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
    // A frame's timestamp can be earlier than the moment at which a clock was started.
    this.player.step(Math.max(seconds, 0));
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
    if (!this.#isDisposed) this.player.stop();
  }

  /** Clears the particles, and starts again. */
  restart(): void {
    this.#hasStarted = false;
    this.#follow();
    this.player.restart();
    this.#refresh();
  }

  /** Another that plays from the start, with the same options, target and team colour. */
  override clone(recursive = true): this {
    if (this.#isDisposed) throw new Error('this effect cannot be cloned after dispose()');
    const player = new Player(this.player.effect, this.#options);
    const assets = this.#assets.map(({ images, model }) => ({ images: images.share(), model: model?.share() }));
    const clone = new ParticleEffect(player, assets, this.#options).copy(this, false);

    clone.teamColor = this.#teamColor;
    if (this.#target) clone.aim(this.#target);
    for (const child of recursive ? this.children : []) {
      if (!(child instanceof Layer)) clone.add(child.clone());
    }
    return clone as this;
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

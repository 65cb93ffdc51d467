// pskit/pixi: draws an effect in PixiJS 8, as seen from the front.
import { Color, Container, Matrix, Point } from 'pixi.js';
import type { ColorSource, DestroyOptions, PointData } from 'pixi.js';
import { tellWarnings } from './draw/options.js';
import type { DrawOptions } from './draw/options.js';
import type { Lease } from './draw/shared.js';
import { leaseImages, ParticleLayer } from './pixi/particles.js';
import type { Images } from './pixi/particles.js';
import { loadEffect, Player } from './player.js';
import type { Effect, Emitter } from './player.js';

export interface ParticleEffectOptions extends DrawOptions {
  /** 32 by default, as in psconv. */
  pixelsPerUnit?: number;
  /** The container in which particles stay behind, and in which targets are given. By default it is the parent. */
  world?: Container;
}

interface Assets {
  emitter: Emitter;
  images: Lease<Images>;
}

const PIXELS_PER_UNIT = 32;
/** A projectile with no target flies along its +Z, which would otherwise point out of the screen. */
const DEGREES_TO_THE_RIGHT = 90;

const toWorld = new Matrix();
const toScreen = new Matrix();
const scratch = new Point();

function warningsOf({ emitter, images }: Assets): string[] {
  const { model } = emitter.look;
  return images.value.warnings.concat(model ? `The model ${model} is left out: PixiJS draws no models.` : []);
}

/**
 * A playing effect, in pixels and with y pointing down. Particles that are not local stay behind when its position
 * changes. Its scale, rotation, tint and alpha apply to all of them.
 */
export class ParticleEffect extends Container {
  readonly player: Player;

  readonly #assets: Assets[];
  readonly #layers: ParticleLayer[];
  readonly #pixelsPerUnit: number;
  readonly #world: Container | undefined;
  /** Holds the layers at the player's origin, by moving the opposite way to the effect. */
  readonly #origin = new Container();
  readonly #lastPlace = new Point();
  #target: Point | undefined;
  #teamColor: ColorSource = 'red';
  #hasStarted = false;

  /** Fetches a resolved psjson file, with its textures. */
  static async load(url: string | URL, options: ParticleEffectOptions = {}): Promise<ParticleEffect> {
    return ParticleEffect.from(await loadEffect(url), options);
  }

  /** Any number may play one effect. They share its textures. */
  static async from(effect: Effect, options: ParticleEffectOptions = {}): Promise<ParticleEffect> {
    const { pixelsPerUnit = PIXELS_PER_UNIT } = options;
    if (!(pixelsPerUnit > 0 && Number.isFinite(pixelsPerUnit))) {
      throw new RangeError(`pixelsPerUnit must be a number above 0, not ${pixelsPerUnit}`);
    }
    const player = new Player(effect, options);
    if (effect.isProjectile) player.turn(DEGREES_TO_THE_RIGHT);
    const assets = await Promise.all(
      player.emitters.map(async (emitter) => ({ emitter, images: await leaseImages(emitter.look) })),
    );
    tellWarnings(assets.flatMap(warningsOf), options);
    return new ParticleEffect(player, assets, pixelsPerUnit, options.world);
  }

  private constructor(player: Player, assets: Assets[], pixelsPerUnit: number, world: Container | undefined) {
    super();
    this.player = player;
    this.#assets = assets;
    this.#pixelsPerUnit = pixelsPerUnit;
    this.#world = world;
    this.#layers = assets.map(({ emitter, images }) => new ParticleLayer(emitter, images.value, pixelsPerUnit));
    this.addChild(this.#origin).addChild(...this.#layers);
    // A move between update() and drawing must not drag the particles along for a frame.
    this.#origin.onRender = () => this.#follow();
  }

  /** Whether no particle is alive, and none will be born. It is true once the effect is destroyed. */
  get isDone(): boolean {
    return this.destroyed || this.player.isDone;
  }

  /** Whether it is a projectile that has reached its target. */
  get hasArrived(): boolean {
    return !this.destroyed && this.player.hasArrived;
  }

  /** For effects that take a team's colour. It is red at first. */
  get teamColor(): ColorSource {
    return this.#teamColor;
  }

  set teamColor(color: ColorSource) {
    const { red, green, blue } = new Color(color);
    this.#teamColor = color;
    this.player.setTeamColor(red, green, blue);
  }

  /** Plays on. Call it in each frame, as with `ticker.deltaMS / 1000`. */
  update(seconds: number): void {
    if (this.destroyed) return;
    this.#follow();
    // A frame's timestamp can be earlier than the moment at which a clock was started.
    this.player.step(Math.max(seconds, 0));
    this.#hasStarted = true;
    this.#refresh();
  }

  /** Gives a projectile its target, in the world's pixels. One that has set off takes it when it is restarted. */
  aim(target: PointData): void;
  aim(x: number, y: number): void;
  aim(first: PointData | number, y = 0): void {
    this.#target = typeof first === 'number' ? new Point(first, y) : new Point(first.x, first.y);
    this.#follow();
  }

  /** Ends emission. The live particles play on. */
  stop(): void {
    if (!this.destroyed) this.player.stop();
  }

  /** Clears the particles, and starts again. */
  restart(): void {
    this.#hasStarted = false;
    this.#follow();
    this.player.restart();
    this.#refresh();
  }

  /** Frees it, with the textures that no other effect uses. The options are for children that were added to it. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.#origin.destroy({ children: true });
    super.destroy(options);
    for (const { images } of this.#assets) images.release();
    this.player.dispose();
  }

  #transformToWorld(): Matrix {
    this.updateLocalTransform();
    if (!this.#world) return this.localTransform;
    return this.#world.getGlobalTransform(toWorld).invert().append(this.getGlobalTransform(toScreen));
  }

  /** The player is moved by differences, so that scale and rotation are about the effect and not the origin. */
  #follow(): void {
    const transform = this.#transformToWorld();
    const origin = this.#origin.position;
    const pixels = this.#pixelsPerUnit;
    const lastPlace = transform.applyInverse(this.#lastPlace, scratch);

    this.#lastPlace.set(transform.tx, transform.ty);
    // At a scale of 0 there is nothing to see, and no way back from the world.
    if (!Number.isFinite(lastPlace.x + lastPlace.y)) return;
    // It starts at the player's origin, so that particles collide with a ground there and not at the top of the screen.
    if (this.#hasStarted) origin.set(origin.x + lastPlace.x, origin.y + lastPlace.y);
    else origin.set(0, 0);
    this.player.place(-origin.x / pixels, origin.y / pixels, 0);

    if (!this.#target || this.#hasStarted) return;
    const target = transform.applyInverse(this.#target, scratch);
    this.player.aim((target.x - origin.x) / pixels, (origin.y - target.y) / pixels, 0);
  }

  #refresh(): void {
    for (const layer of this.#layers) layer.refresh();
  }
}

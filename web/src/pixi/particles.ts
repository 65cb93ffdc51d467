// An emitter's quads or lines, as one ParticleContainer.
import { ImageSource, Particle, ParticleContainer, ParticleShader, Rectangle, Texture } from 'pixi.js';
import type { BLEND_MODES } from 'pixi.js';
import { atlasKey, loadAtlas } from '../draw/atlas.js';
import type { Atlas } from '../draw/atlas.js';
import { SharedAssets } from '../draw/shared.js';
import type { Lease } from '../draw/shared.js';
import { Sprite } from '../draw/sprite.js';
import type { Emitter, Look } from '../player.js';

export interface Images extends Atlas {
  whole: Texture;
  /** One for each cell. */
  textures: Texture[];
}

const BLENDS: Record<Look['blend'], BLEND_MODES> = {
  alpha: 'normal',
  additive: 'add',
  'masked-additive': 'add',
  screen: 'screen',
  multiply: 'multiply',
};

const CENTRED = { anchorX: 0.5, anchorY: 0.5 };

const sharedImages = new SharedAssets<Images>(({ whole, textures }) => {
  for (const texture of textures) texture.destroy();
  whole.destroy(true);
});

export function leaseImages(look: Look): Promise<Lease<Images>> {
  return sharedImages.lease(atlasKey(look), async () => {
    const atlas = await loadAtlas(look);
    const source = new ImageSource({ resource: atlas.canvas, autoGenerateMipmaps: true });
    const textures = atlas.cells.map(
      ({ x, y, width, height }) => new Texture({ source, frame: new Rectangle(x, y, width, height) }),
    );
    return { ...atlas, whole: new Texture({ source }), textures };
  });
}

function toByte(share: number): number {
  return (Math.min(Math.max(share, 0), 1) * 255 + 0.5) | 0;
}

export class ParticleLayer extends ParticleContainer {
  readonly #emitter: Emitter;
  readonly #images: Images;
  readonly #sprite: Sprite;
  readonly #pixelsPerUnit: number;
  /** All that it has ever needed at once, to be used again. */
  readonly #pool: Particle[] = [];

  constructor(emitter: Emitter, images: Images, pixelsPerUnit: number) {
    super({
      texture: images.whole,
      // The default shader would still hold the texture when that is freed. All of these share one program.
      shader: new ParticleShader(),
      blendMode: BLENDS[emitter.look.blend],
      dynamicProperties: { vertex: true, position: true, rotation: true, uvs: true, color: true },
    });
    this.#emitter = emitter;
    this.#images = images;
    this.#sprite = new Sprite(emitter, images);
    this.#pixelsPerUnit = pixelsPerUnit;
  }

  /** Shows what the emitter holds now. */
  refresh(): void {
    const count = this.#sprite.begin();
    for (let index = 0; index < count; index++) {
      const particle = (this.#pool[index] ??= new Particle({ texture: this.#images.whole, ...CENTRED }));
      this.#sprite.read(index);
      this.#paint(particle);
      if (this.#emitter.look.primitive === 'line') this.#shapeLine(particle);
      else this.#shapeQuad(particle);
      this.particleChildren[index] = particle;
    }
    this.particleChildren.length = count;
  }

  #paint(particle: Particle): void {
    const { red, green, blue, alpha, frame } = this.#sprite;
    particle.texture = this.#images.textures[frame] ?? this.#images.whole;
    particle.color = toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16) | (toByte(alpha) << 24);
  }

  #shapeQuad(particle: Particle): void {
    const sprite = this.#sprite;
    const pixels = this.#pixelsPerUnit;
    particle.x = (sprite.x + sprite.shiftRight) * pixels;
    particle.y = -(sprite.y + sprite.shiftUp) * pixels;
    particle.scaleX = (sprite.width * pixels) / sprite.cell.width;
    particle.scaleY = (sprite.height * pixels) / sprite.cell.height;
    particle.rotation = sprite.angle;
  }

  #shapeLine(particle: Particle): void {
    const sprite = this.#sprite;
    const pixels = this.#pixelsPerUnit;
    const right = (sprite.x - sprite.tailX) * pixels;
    const down = (sprite.tailY - sprite.y) * pixels;
    const length = Math.sqrt(right * right + down * down);
    // As OpenGL draws a line: so many pixels in each column, or in each row if it is steep.
    const thickness = length > 0 ? (sprite.width * Math.max(Math.abs(right), Math.abs(down))) / length : 0;
    particle.x = sprite.x * pixels - right / 2;
    particle.y = -sprite.y * pixels - down / 2;
    particle.scaleX = length / sprite.cell.width;
    particle.scaleY = thickness / sprite.cell.height;
    particle.rotation = Math.atan2(down, right);
  }
}

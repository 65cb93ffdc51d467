// How an emitter's particles are drawn, read from its effect's parameters.
import type { Module, Pointer } from './module.js';

export type Blend = 'alpha' | 'additive' | 'masked-additive' | 'screen' | 'multiply';

/** The parameters under "drawing" in pskit-psjson(5). */
export interface Look {
  /** URLs of the images. An emitter's `frames` says which one each particle shows. */
  readonly textures: readonly string[];
  /** The URL of a binary glTF, which is drawn at the emitter. */
  readonly model: string | undefined;
  /** Its path as written. It names its textures from there. */
  readonly modelPath: string | undefined;
  readonly blend: Blend;
  readonly primitive: 'quad' | 'line';
  /** What a quad with no texture looks like. */
  readonly untextured: 'dot' | 'square';
  /** The texture is white, with its brightness for alpha. */
  readonly luminance: boolean;
  /** A particle is drawn as if its own alpha were 1. */
  readonly ignoresAlpha: boolean;
  /** The game's light multiplies the colour. */
  readonly daylit: boolean;
  /** The point that a quad turns about, from its centre, in world units. */
  readonly pivot: readonly [x: number, y: number];
  /** It plays in ticks, so all its lines are as wide as the first. */
  readonly hasTick: boolean;
}

/** Turns a path that an effect's file holds into a URL. */
export type Locate = (path: string) => string;

/** The parameters of one psk_effect. */
export class Parameters {
  constructor(
    readonly module: Module,
    readonly effect: Pointer,
  ) {}

  text(name: string): string | undefined {
    return this.module.text(this.module.lend(name, (key) => this.module.c.setting_text(this.effect, key)));
  }

  number(name: string, part = 0): number {
    return this.module.lend(name, (key) => this.module.c.setting_number(this.effect, key, part));
  }

  flag(name: string): boolean {
    return this.number(name) !== 0;
  }

  /** The distinct paths of "textures" in order of first mention, or else that of "texture". */
  images(): string[] {
    const paths = new Set<string>();
    const pathAt = (flipbook: number, frame: number): string | undefined =>
      this.module.text(this.module.c.frame_path(this.effect, flipbook, frame));

    for (let flipbook = 0; pathAt(flipbook, 0) !== undefined; flipbook++) {
      for (let frame = 0, path; (path = pathAt(flipbook, frame)) !== undefined; frame++) {
        paths.add(path);
      }
    }

    const texture = this.text('texture');
    return paths.size === 0 && texture ? [texture] : [...paths];
  }
}

/** No image of the largest size that pskit reads is longer. */
const MOST_IMAGE_BYTES = 80 * 1024 * 1024;

/** texture_data is an image in base64, which may be gzipped. */
async function embeddedImageUrl(base64: string): Promise<string> {
  const asUrl = (data: string): string => `data:image/png;base64,${data}`;
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) {
    return asUrl(base64);
  }

  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  let image = '';

  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    image += Array.from(chunk.value, (byte) => String.fromCharCode(byte)).join('');
    if (image.length > MOST_IMAGE_BYTES) {
      throw new Error('it is too large');
    }
  }
  return asUrl(btoa(image));
}

async function texturesOf(parameters: Parameters, locate: Locate): Promise<string[]> {
  const embedded = parameters.text('texture_data');

  if (!embedded) {
    return parameters.images().map((path) => locate(path));
  }
  // An effect still plays if its image is damaged or too large. Its URL then holds nothing.
  return [await embeddedImageUrl(embedded).catch(() => 'data:image/png;base64,')];
}

export async function lookOf(parameters: Parameters, locate: Locate): Promise<Look> {
  const model = parameters.text('model');

  return {
    textures: await texturesOf(parameters, locate),
    model: model ? locate(model) : undefined,
    modelPath: model || undefined,
    blend: parameters.text('blend') as Blend,
    primitive: parameters.text('primitive') as Look['primitive'],
    untextured: parameters.text('untextured') as Look['untextured'],
    luminance: parameters.flag('luminance'),
    ignoresAlpha: parameters.flag('ignores_alpha'),
    daylit: parameters.flag('daylit'),
    pivot: [parameters.number('pivot', 0), parameters.number('pivot', 1)],
    hasTick: parameters.number('tick') > 0,
  };
}

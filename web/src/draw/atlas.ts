// Puts all of an emitter's images on one canvas, so that one draw call shows them all.
import type { Look } from '../player.js';
import { download, reasonOf } from './download.js';

/** Where an image is on the canvas, in pixels. */
export interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
  /** An emitter's sizes are for its first image, and the others are in proportion. */
  widthScale: number;
  heightScale: number;
}

export interface Atlas {
  canvas: OffscreenCanvas;
  /** One for each of the look's textures, and at least one. */
  cells: [Cell, ...Cell[]];
  warnings: string[];
}

type Picture = ImageBitmap | OffscreenCanvas;

const LARGEST_SIDE = 4096;
/** Pixels round each of several images, so that filtering does not reach its neighbours. */
const GUTTER = 4;
const DOT_SIDE = 64;

function contextOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  // The hint keeps the canvas in ordinary memory: it is drawn once, and only uploaded.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('there is no memory for a texture');
  return context;
}

/** A white square, with an alpha from 0 to 1 at each place from -1 to 1. */
function whitePicture(side: number, alphaAt: (x: number, y: number) => number): OffscreenCanvas {
  const canvas = new OffscreenCanvas(side, side);
  const image = new ImageData(side, side);
  image.data.fill(255);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      image.data[4 * (y * side + x) + 3] = 255 * alphaAt((2 * x + 1) / side - 1, (2 * y + 1) / side - 1);
    }
  }
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}

const softDot = (): Picture => whitePicture(DOT_SIDE, (x, y) => Math.max(1 - x * x - y * y, 0) ** 2);
const solidSquare = (): Picture => whitePicture(1, () => 1);

function brightnessToAlpha(bitmap: ImageBitmap): Picture {
  const context = contextOf(new OffscreenCanvas(bitmap.width, bitmap.height));
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, bitmap.width, bitmap.height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    data[at + 3] = ((data[at] ?? 0) + (data[at + 1] ?? 0) + (data[at + 2] ?? 0)) / 3;
    data.fill(255, at, at + 3);
  }
  context.putImageData(image, 0, 0);
  bitmap.close();
  return context.canvas;
}

async function loadPicture(url: string, luminance: boolean): Promise<Picture> {
  const bitmap = await createImageBitmap(await download(url), { colorSpaceConversion: 'none' }).catch(() => {
    throw new Error('it is not an image that the browser can read');
  });
  return luminance ? brightnessToAlpha(bitmap) : bitmap;
}

/** Lays the pictures out in a grid, and shrinks those that a texture has no room for. */
function pack(first: Picture, others: Picture[]): Omit<Atlas, 'warnings'> {
  const pictures = [first, ...others];
  const columns = Math.ceil(Math.sqrt(pictures.length));
  const room = Math.floor(LARGEST_SIDE / columns);
  const gutter = others.length > 0 ? GUTTER : 0;
  const across = Math.min(room, 2 * gutter + Math.max(...pictures.map((each) => each.width)));
  const down = Math.min(room, 2 * gutter + Math.max(...pictures.map((each) => each.height)));
  const context = contextOf(new OffscreenCanvas(columns * across, Math.ceil(pictures.length / columns) * down));

  const draw = (picture: Picture, index: number): Cell => {
    const x = (index % columns) * across + gutter;
    const y = Math.floor(index / columns) * down + gutter;
    const width = Math.min(picture.width, across - 2 * gutter);
    const height = Math.min(picture.height, down - 2 * gutter);
    // A stretched copy beneath fills the gutter with about the colours of the image's own edge.
    context.drawImage(picture, x - gutter, y - gutter, width + 2 * gutter, height + 2 * gutter);
    context.clearRect(x, y, width, height);
    context.drawImage(picture, x, y, width, height);
    return { x, y, width, height, widthScale: picture.width / first.width, heightScale: picture.height / first.height };
  };
  return { canvas: context.canvas, cells: [draw(first, 0), ...others.map((each, i) => draw(each, i + 1))] };
}

/** Looks with the same key can share an atlas. */
export function atlasKey(look: Look): string {
  return JSON.stringify([look.primitive, look.untextured, look.luminance, look.textures]);
}

/** A soft dot stands in for an image that cannot be loaded, with a warning. */
export async function loadAtlas(look: Look): Promise<Atlas> {
  const isLines = look.primitive === 'line';
  const warnings: string[] = [];
  const standIns = new Set<Picture>();
  const loading = (isLines ? [] : look.textures).map((url) =>
    loadPicture(url, look.luminance).catch((error: unknown) => {
      const dot = softDot();
      const name = url.startsWith('data:') ? 'that is in the file' : url;
      warnings.push(`A soft dot stands in for the texture ${name}: ${reasonOf(error)}.`);
      standIns.add(dot);
      return dot;
    }),
  );
  const pictures = await Promise.all(loading);
  const first = pictures[0] ?? (isLines || look.untextured === 'square' ? solidSquare() : softDot());
  const { canvas, cells } = pack(first, pictures.slice(1));

  for (const [index, picture] of pictures.entries()) {
    const cell = cells[index];
    // The size of a missing image is unknown, so nothing can be in proportion to it.
    if (cell && (standIns.has(picture) || standIns.has(first))) cell.widthScale = cell.heightScale = 1;
    if (picture instanceof ImageBitmap) picture.close();
  }
  return { canvas, cells, warnings };
}

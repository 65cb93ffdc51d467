import { PARTICLE, PARTICLE_FLOATS } from '../player.js';
import type { Emitter, Look } from '../player.js';
import type { Atlas, Cell } from './atlas.js';

const RADIANS_PER_DEGREE = Math.PI / 180;

/** One particle as it is to be drawn. A single sprite reads each in turn, so that a frame makes no garbage. */
export class Sprite {
  /** Its centre, or the head of a line. */
  x = 0;
  y = 0;
  z = 0;
  tailX = 0;
  tailY = 0;
  tailZ = 0;
  red = 0;
  green = 0;
  blue = 0;
  alpha = 0;
  /** In units, and below 0 if flipped. A line's width is in whole pixels. */
  width = 0;
  height = 0;
  /** In radians, clockwise on the screen. */
  angle = 0;
  /** How far turning about the pivot has moved its centre on the screen, in units. */
  shiftRight = 0;
  shiftUp = 0;
  /** Which of the atlas's cells it shows. */
  frame = 0;
  cell: Cell;

  readonly #emitter: Emitter;
  readonly #cells: Atlas['cells'];
  #particles: Float32Array = new Float32Array();
  #frames: Uint32Array = new Uint32Array();
  #weight = 1;

  constructor(emitter: Emitter, atlas: Atlas) {
    this.#emitter = emitter;
    this.#cells = atlas.cells;
    this.cell = atlas.cells[0];
  }

  /** Call it in each frame before read(), since the player's memory may have moved. Returns how many to read. */
  begin(): number {
    this.#particles = this.#emitter.particles;
    this.#frames = this.#emitter.frames;
    this.#weight = this.#emitter.weight;
    return this.#emitter.count;
  }

  read(index: number): void {
    const { look } = this.#emitter;
    const particles = this.#particles;
    const at = index * PARTICLE_FLOATS;

    this.frame = this.#frames[index] ?? 0;
    this.cell = this.#cells[this.frame] ?? this.#cells[0];
    this.x = particles[at + PARTICLE.position] ?? 0;
    this.y = particles[at + PARTICLE.position + 1] ?? 0;
    this.z = particles[at + PARTICLE.position + 2] ?? 0;
    this.red = particles[at + PARTICLE.color] ?? 0;
    this.green = particles[at + PARTICLE.color + 1] ?? 0;
    this.blue = particles[at + PARTICLE.color + 2] ?? 0;
    this.alpha = look.ignoresAlpha ? 1 : (particles[at + PARTICLE.color + 3] ?? 0);
    // In a thinned effect, each covers as much as all those that it stands for.
    if (this.#weight > 1) this.alpha = 1 - (1 - this.alpha) ** this.#weight;
    if (look.primitive === 'line') this.#readLine(at, look);
    else this.#readQuad(at, look);
  }

  #readLine(at: number, { hasTick }: Look): void {
    const particles = this.#particles;
    this.tailX = particles[at + PARTICLE.tail] ?? 0;
    this.tailY = particles[at + PARTICLE.tail + 1] ?? 0;
    this.tailZ = particles[at + PARTICLE.tail + 2] ?? 0;
    // An engine that plays in ticks draws all of an emitter's lines as wide as the first.
    this.width = Math.max(Math.round(Math.abs(particles[(hasTick ? 0 : at) + PARTICLE.width] ?? 0)), 1);
  }

  #readQuad(at: number, { pivot }: Look): void {
    const particles = this.#particles;
    this.width = (particles[at + PARTICLE.width] ?? 0) * this.cell.widthScale;
    this.height = (particles[at + PARTICLE.height] ?? 0) * this.cell.heightScale;
    this.angle = (particles[at + PARTICLE.angle] ?? 0) * RADIANS_PER_DEGREE;
    if (pivot[0] === 0 && pivot[1] === 0) return;

    const cosine = Math.cos(this.angle);
    const sine = Math.sin(this.angle);
    this.shiftRight = pivot[0] - (pivot[0] * cosine + pivot[1] * sine);
    this.shiftUp = pivot[1] - (pivot[1] * cosine - pivot[0] * sine);
  }
}

// An emitter's quads or lines, as instances of one square.
import {
  CanvasTexture, DoubleSide, DynamicDrawUsage, Float32BufferAttribute, InstancedBufferGeometry,
  InstancedInterleavedBuffer, InterleavedBufferAttribute, Vector4,
} from 'three';
import type { Texture, WebGLRenderer } from 'three';
import { atlasKey, loadAtlas } from '../draw/atlas.js';
import type { Atlas } from '../draw/atlas.js';
import { SharedAssets } from '../draw/shared.js';
import type { Lease } from '../draw/shared.js';
import { Sprite } from '../draw/sprite.js';
import type { Emitter, Look } from '../player.js';
import { Layer } from './layer.js';
import { makeMaterial } from './material.js';

export interface Images extends Atlas {
  texture: Texture;
}

/** Each is four floats of an instance. */
const ATTRIBUTES = ['centreAndAngle', 'sizeAndShift', 'particleColor', 'cellOrTail'];
const INSTANCE_FLOATS = 4 * ATTRIBUTES.length;
const FIRST_ROOM = 64;

const VERTEX_SHADER = /* glsl */ `
  #include <common>
  #include <logdepthbuf_pars_vertex>
  attribute vec4 ${ATTRIBUTES.join(', ')};
  uniform sampler2D image;
  uniform vec4 viewport;
  varying vec2 place;
  varying vec4 tint;

  vec4 cornerOfQuad(vec4 centre) {
    float cosine = cos(centreAndAngle.w), sine = sin(centreAndAngle.w);
    vec2 corner = mat2(cosine, -sine, sine, cosine) * (position.xy * sizeAndShift.xy) + sizeAndShift.zw;
    centre.xy += corner * length(modelViewMatrix[0].xyz);
    return projectionMatrix * centre;
  }

  vec4 cornerOfLine(vec4 centre) {
    vec4 head = projectionMatrix * centre;
    vec4 tail = projectionMatrix * modelViewMatrix * vec4(cellOrTail.xyz, 1.0);
    vec2 along = abs((head.xy * tail.w - tail.xy * head.w) * viewport.zw);
    // As OpenGL draws a line: so many pixels in each column, or in each row if it is steep.
    vec2 across = along.x > along.y ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    vec4 end = position.x > 0.0 ? head : tail;
    end.xy += across * position.y * sizeAndShift.x * 2.0 / viewport.zw * end.w;
    return end;
  }

  void main() {
    vec4 centre = modelViewMatrix * vec4(centreAndAngle.xyz, 1.0);
    #ifdef IS_LINE
      gl_Position = cornerOfLine(centre);
      place = vec2(0.5);
    #else
      gl_Position = cornerOfQuad(centre);
      place = (cellOrTail.xy + vec2(0.5 + position.x, 0.5 - position.y) * cellOrTail.zw) / vec2(textureSize(image, 0));
    #endif
    tint = vec4(particleColor.rgb * particleColor.a, particleColor.a);
    #include <logdepthbuf_vertex>
  }
`;

const sharedImages = new SharedAssets<Images>((images) => images.texture.dispose());

export function leaseImages(look: Look): Promise<Lease<Images>> {
  return sharedImages.lease(atlasKey(look), async () => {
    const atlas = await loadAtlas(look);
    const texture = new CanvasTexture(atlas.canvas);
    texture.flipY = false;
    texture.premultiplyAlpha = true;
    return { ...atlas, texture };
  });
}

function makeInstances(room: number): InstancedInterleavedBuffer {
  const floats = new Float32Array(room * INSTANCE_FLOATS);
  return new InstancedInterleavedBuffer(floats, INSTANCE_FLOATS).setUsage(DynamicDrawUsage);
}

function makeGeometry(instances: InstancedInterleavedBuffer): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  const corners = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
  geometry.setIndex([0, 1, 2, 0, 2, 3]);
  geometry.setAttribute('position', new Float32BufferAttribute(corners, 3));
  for (const [index, name] of ATTRIBUTES.entries()) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(instances, 4, 4 * index));
  }
  return geometry;
}

export class ParticleLayer extends Layer<InstancedBufferGeometry> {
  readonly #emitter: Emitter;
  readonly #sprite: Sprite;
  readonly #viewport: Vector4;
  readonly #changed = { start: 0, count: 0 };
  #instances: InstancedInterleavedBuffer;

  constructor(emitter: Emitter, images: Images) {
    const instances = makeInstances(FIRST_ROOM);
    const viewport = new Vector4();
    const material = makeMaterial(emitter.look.blend, {
      vertexShader: VERTEX_SHADER,
      defines: { IS_LINE: emitter.look.primitive === 'line' },
      uniforms: { image: { value: images.texture }, viewport: { value: viewport } },
      side: DoubleSide,
    });
    super(makeGeometry(instances), material);
    this.#emitter = emitter;
    this.#sprite = new Sprite(emitter, images);
    this.#viewport = viewport;
    this.#instances = instances;
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    renderer.getCurrentViewport(this.#viewport).divideScalar(renderer.getPixelRatio());
  }

  refresh(): void {
    const count = this.#sprite.begin();
    this.visible = count > 0;
    if (count === 0) return;
    if (count > this.#instances.count) this.#grow(2 * count);
    for (let index = 0; index < count; index++) this.#write(index);
    this.geometry.instanceCount = count;
    // addUpdateRange() would make an object in each frame.
    this.#changed.count = count * INSTANCE_FLOATS;
    this.#instances.updateRanges[0] = this.#changed;
    this.#instances.needsUpdate = true;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  #grow(room: number): void {
    this.geometry.dispose();
    this.#instances = makeInstances(room);
    this.geometry = makeGeometry(this.#instances);
  }

  #write(index: number): void {
    const floats = this.#instances.array;
    const sprite = this.#sprite;
    const isLine = this.#emitter.look.primitive === 'line';
    let at = index * INSTANCE_FLOATS;

    sprite.read(index);
    floats[at++] = sprite.x;
    floats[at++] = sprite.y;
    floats[at++] = sprite.z;
    floats[at++] = sprite.angle;
    floats[at++] = sprite.width;
    floats[at++] = sprite.height;
    floats[at++] = sprite.shiftRight;
    floats[at++] = sprite.shiftUp;
    floats[at++] = sprite.red;
    floats[at++] = sprite.green;
    floats[at++] = sprite.blue;
    floats[at++] = sprite.alpha;
    floats[at++] = isLine ? sprite.tailX : sprite.cell.x;
    floats[at++] = isLine ? sprite.tailY : sprite.cell.y;
    floats[at++] = isLine ? sprite.tailZ : sprite.cell.width;
    floats[at] = sprite.cell.height;
  }
}

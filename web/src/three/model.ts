// An emitter's .glb model, in its first frame.
import {
  DataTexture, LoadingManager, Matrix4, Mesh, MeshBasicMaterial, MeshStandardMaterial, NoColorSpace, Vector3,
} from 'three';
import type { BufferGeometry, Object3D, Side, Texture } from 'three';
import { download, reasonOf } from '../draw/download.js';
import { SharedAssets } from '../draw/shared.js';
import type { Lease } from '../draw/shared.js';
import type { Effect, Emitter, Look } from '../player.js';
import { Layer } from './layer.js';
import { makeMaterial } from './material.js';

interface Part {
  geometry: BufferGeometry;
  /** From the mesh to the model. */
  matrix: Matrix4;
  texture: Texture;
  side: Side;
  glows: boolean;
}

export interface Model {
  /** In the order of the file. There are none if it cannot be loaded. */
  parts: Part[];
  warnings: string[];
}

const VERTEX_SHADER = /* glsl */ `
  #include <common>
  #include <logdepthbuf_pars_vertex>
  uniform mat4 pose;
  varying vec2 place;
  varying vec4 tint;

  // The rest of the light comes from the camera, as in psview, so a scene needs no lights.
  const float AMBIENT = 0.55;

  void main() {
    vec3 facing = mat3(modelViewMatrix * pose) * normal;
    float light = AMBIENT + (1.0 - AMBIENT) * abs(facing.z) / max(length(facing), EPSILON);
    #ifdef IS_LIGHT
      light = 1.0;
    #endif
    gl_Position = projectionMatrix * modelViewMatrix * pose * vec4(position, 1.0);
    place = uv;
    tint = vec4(vec3(light), 1.0);
    #include <logdepthbuf_vertex>
  }
`;

const ORIGIN = new Vector3();
const UP = new Vector3(0, 1, 0);
const heading = new Vector3();

const sharedModels = new SharedAssets<Model>((model) => {
  for (const { geometry, texture } of model.parts) {
    geometry.dispose();
    texture.dispose();
    if (texture.image instanceof ImageBitmap) texture.image.close();
  }
});

function whiteTexture(): Texture {
  const texture = new DataTexture(new Uint8Array([255, 255, 255, 255]));
  texture.needsUpdate = true;
  return texture;
}

function partsOf(scene: Object3D): Part[] {
  const parts: Part[] = [];
  scene.updateMatrixWorld();
  scene.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    const { geometry, material, matrixWorld } = mesh;
    // psconv marks a mesh that glows as unlit.
    const glows = material instanceof MeshBasicMaterial;
    if (!glows && !(material instanceof MeshStandardMaterial)) return;
    const texture = material.map ?? whiteTexture();
    texture.colorSpace = NoColorSpace;
    parts.push({ geometry, matrix: matrixWorld, texture, side: material.side, glows });
  });
  return parts;
}

async function loadModel(effect: Effect, url: string, path: string): Promise<Model> {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const warnings: string[] = [];
  const manager = new LoadingManager();

  manager.setURLModifier((uri) => (/^(blob|data):/.test(uri) ? uri : effect.locate(folder + uri)));
  manager.onError = (texture) => warnings.push(`The model ${url} is drawn without its texture ${texture}.`);
  try {
    // Most effects have no model, and need not wait for the loader.
    const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
    const bytes = await (await download(url)).arrayBuffer();
    const { scene } = await new GLTFLoader(manager).parseAsync(bytes, '').catch(() => {
      throw new Error('it is not a valid .glb file');
    });
    return { parts: partsOf(scene), warnings };
  } catch (error) {
    return { parts: [], warnings: [`The model ${url} is left out: ${reasonOf(error)}.`] };
  }
}

export async function leaseModel(effect: Effect, { model, modelPath }: Look): Promise<Lease<Model> | undefined> {
  if (!model || !modelPath) return undefined;
  return sharedModels.lease(model, () => loadModel(effect, model, modelPath));
}

export class ModelLayer extends Layer {
  readonly #emitter: Emitter;
  readonly #part: Part;
  readonly #pose: Matrix4;

  constructor(emitter: Emitter, part: Part) {
    const pose = new Matrix4();
    const material = makeMaterial(part.glows ? 'additive' : 'alpha', {
      vertexShader: VERTEX_SHADER,
      defines: { STRAIGHT_ALPHA: true },
      uniforms: { image: { value: part.texture }, pose: { value: pose } },
      side: part.side,
    });
    super(part.geometry, material);
    this.#emitter = emitter;
    this.#part = part;
    this.#pose = pose;
  }

  refresh(): void {
    const { position, showsModel } = this.#emitter;
    this.visible = showsModel;
    if (!showsModel) return;
    // This turns +Z along the heading, and never rolls.
    this.#pose.identity().lookAt(heading.fromArray(this.#emitter.heading), ORIGIN, UP);
    this.#pose.setPosition(position[0] ?? 0, position[1] ?? 0, position[2] ?? 0).multiply(this.#part.matrix);
  }

  override dispose(): void {
    this.material.dispose();
  }
}

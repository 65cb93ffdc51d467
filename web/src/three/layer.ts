import { Box3, Mesh, Sphere } from 'three';
import type { BufferGeometry, ShaderMaterial } from 'three';

/** One draw call of an effect. */
export abstract class Layer<Geometry extends BufferGeometry = BufferGeometry> extends Mesh<Geometry, ShaderMaterial> {
  /** Three.js sorts by its centre. An effect's layers have the same one, so they are drawn in the order made. */
  readonly boundingSphere = new Sphere();
  /** Empty, since the geometry lies at the player's origin, and would stretch the box of a parent to there. */
  readonly boundingBox = new Box3();

  constructor(geometry: Geometry, material: ShaderMaterial) {
    super(geometry, material);
    this.visible = false;
    this.frustumCulled = false;
    // Particles stay in the world when the effect moves, so the effect sets matrixWorld itself.
    this.matrixAutoUpdate = false;
    this.matrixWorldAutoUpdate = false;
  }

  /** Only the shader knows where the triangles are, so a ray hits none. */
  override raycast(): void {}

  /** Shows what the emitter holds now. */
  abstract refresh(): void;
}

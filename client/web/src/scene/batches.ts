/**
 * Draws many copies of a few models, with one instanced mesh for each model. The meshes only ever
 * grow, so they are also the pool for whatever comes and goes.
 */

import {
  type BufferGeometry,
  Color,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  Vector3,
} from "three";

export interface Pose {
  x: number;
  y: number;
  z: number;
  /** Radians clockwise from east, seen from above. */
  heading?: number;
  scale?: number;
  /** The scales upwards and along the heading, where they differ. */
  height?: number;
  length?: number;
}

/** Up to four numbers, whose meaning is at the top of the material's shader. */
export type Trait = readonly number[];

interface Options {
  /** From ORDER in materials.ts. */
  order?: number;
  casts?: boolean;
  /** Skips a mesh that is off the screen. That is worth its bounds only for what seldom changes. */
  culled?: boolean;
}

export const WHITE = new Color(1, 1, 1);
const matrix = new Matrix4();
const scales = new Vector3();

export class Batches extends Group {
  private readonly meshes = new Map<BufferGeometry, InstancedMesh>();

  constructor(
    private readonly material: Material,
    private readonly options: Options = {},
  ) {
    super();
  }

  /** Replaces every copy with those that `draw` puts. */
  refill(draw: () => void): void {
    for (const mesh of this.meshes.values()) mesh.count = 0;
    draw();
    for (const mesh of this.meshes.values()) {
      mesh.visible = mesh.count > 0;
      for (const buffer of buffersOf(mesh)) buffer.needsUpdate = true;
      if (this.options.culled) mesh.computeBoundingSphere();
    }
  }

  put(model: BufferGeometry, pose: Pose, tint: Color = WHITE, trait: Trait = []): void {
    const { x, y, z, heading = 0, scale = 1, height = scale, length = scale } = pose;
    const mesh = this.withRoom(model);
    matrix
      .makeRotationY(-heading)
      .scale(scales.set(length, height, scale))
      .setPosition(x, y, z);
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count, tint);
    const [a = 0, b = 0, c = 0, d = 0] = trait;
    mesh.geometry.getAttribute("trait").setXYZW(mesh.count, a, b, c, d);
    mesh.count++;
  }

  release(): void {
    for (const mesh of this.meshes.values()) discard(mesh);
    this.removeFromParent();
  }

  private withRoom(model: BufferGeometry): InstancedMesh {
    const old = this.meshes.get(model);
    if (old && old.count < old.instanceMatrix.count) return old;
    const room = old ? old.count * 4 : 16;
    const traits = new InstancedBufferAttribute(new Float32Array(room * 4), 4);
    const mesh = new InstancedMesh(
      model.clone().setAttribute("trait", traits),
      this.material,
      room,
    );
    const { order = 0, casts = false, culled = false } = this.options;
    Object.assign(mesh, { renderOrder: order, castShadow: casts, frustumCulled: culled });
    mesh.receiveShadow = true;
    mesh.setColorAt(0, WHITE);
    mesh.count = old?.count ?? 0;
    if (old) {
      for (const [i, buffer] of buffersOf(old).entries()) buffersOf(mesh)[i]?.set(buffer.array);
      discard(old);
    }
    this.meshes.set(model, mesh);
    this.add(mesh);
    return mesh;
  }
}

/** Refills several batches with one drawing. */
export function refillAll([first, ...others]: Pick<Batches, "refill">[], draw: () => void): void {
  if (first) first.refill(() => refillAll(others, draw));
  else draw();
}

function buffersOf(mesh: InstancedMesh): InstancedBufferAttribute[] {
  const traits = mesh.geometry.getAttribute("trait");
  return [mesh.instanceMatrix, mesh.instanceColor, traits] as InstancedBufferAttribute[];
}

function discard(mesh: InstancedMesh): void {
  mesh.geometry.dispose();
  mesh.removeFromParent().dispose();
}

/** Draws many copies of a few models, with one instanced mesh for each model. */

import {
  type BufferGeometry,
  Color,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshLambertMaterial,
  Vector3,
} from "three";

export const SOLID = new MeshLambertMaterial({ vertexColors: true });

export interface Pose {
  x: number;
  y: number;
  z: number;
  /** Radians clockwise from east, seen from above. */
  heading?: number;
  scale?: number;
  /** The vertical scale, where it differs. */
  stretch?: number;
}

const WHITE = new Color(1, 1, 1);
const matrix = new Matrix4();
const scales = new Vector3();

export class Batches extends Group {
  private readonly meshes = new Map<BufferGeometry, InstancedMesh>();

  constructor(
    private readonly material: Material,
    private readonly shadows: "casts" | "receives" | "none",
  ) {
    super();
  }

  /** Replaces every copy with those that `draw` puts. */
  refill(draw: () => void): void {
    for (const mesh of this.meshes.values()) mesh.count = 0;
    draw();
    for (const mesh of this.meshes.values()) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      mesh.computeBoundingSphere();
    }
  }

  put(model: BufferGeometry, pose: Pose, tint: Color = WHITE): void {
    const { x, y, z, heading = 0, scale = 1, stretch = scale } = pose;
    const mesh = this.withRoom(model);
    matrix
      .makeRotationY(-heading)
      .scale(scales.set(scale, stretch, scale))
      .setPosition(x, y, z);
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count, tint);
    mesh.count++;
  }

  release(): void {
    for (const mesh of this.meshes.values()) mesh.dispose();
    this.removeFromParent();
  }

  private withRoom(model: BufferGeometry): InstancedMesh {
    const old = this.meshes.get(model);
    if (old && old.count < old.instanceMatrix.count) return old;
    const mesh = new InstancedMesh(model, this.material, old ? old.count * 4 : 16);
    mesh.setColorAt(0, WHITE);
    mesh.count = old?.count ?? 0;
    mesh.castShadow = this.shadows === "casts";
    mesh.receiveShadow = this.shadows !== "none";
    if (old) {
      mesh.instanceMatrix.set(old.instanceMatrix.array);
      mesh.instanceColor?.set(old.instanceColor?.array ?? []);
      old.removeFromParent().dispose();
    }
    this.meshes.set(model, mesh);
    this.add(mesh);
    return mesh;
  }
}

/**
 * Merges many small things that stand still into one mesh. A software renderer pays for each
 * instance about as much as for a draw call, so scenery is far cheaper this way than in batches.
 */

import { BufferGeometry, type Color, Float32BufferAttribute, type Material, Mesh } from "three";
import type { Pose, Trait } from "./batches";

/** The camera never sees a face whose normal points further down than this. */
const HIDDEN_SLOPE = -0.85;

export class Bakery extends Mesh {
  private positions: number[] = [];
  private normals: number[] = [];
  private colors: number[] = [];

  constructor(material: Material) {
    super(new BufferGeometry(), material);
  }

  /** Replaces everything with what `draw` puts. */
  refill(draw: () => void): void {
    draw();
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("normal", new Float32BufferAttribute(this.normals, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colors, 3));
    [this.positions, this.normals, this.colors] = [[], [], []];
  }

  /** What is merged cannot sway, so it has no use for a trait. */
  put(model: BufferGeometry, pose: Pose, { r, g, b }: Color, _trait?: Trait): void {
    const { x, y, z, heading = 0, scale = 1, height = scale } = pose;
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    const at = model.getAttribute("position");
    const normal = model.getAttribute("normal");
    const paint = model.getAttribute("color");
    for (let i = 0; i < at.count; i++) {
      // Models are flat-shaded, so this leaves out whole faces.
      if (normal.getY(i) < HIDDEN_SLOPE) continue;
      this.positions.push(
        x + (at.getX(i) * cos - at.getZ(i) * sin) * scale,
        y + at.getY(i) * height,
        z + (at.getX(i) * sin + at.getZ(i) * cos) * scale,
      );
      this.normals.push(
        normal.getX(i) * cos - normal.getZ(i) * sin,
        normal.getY(i),
        normal.getX(i) * sin + normal.getZ(i) * cos,
      );
      this.colors.push(paint.getX(i) * r, paint.getY(i) * g, paint.getZ(i) * b);
    }
  }

  release(): void {
    this.geometry.dispose();
    this.removeFromParent();
  }
}

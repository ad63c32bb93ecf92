/** The map: a floor that shows all of it flat, and over that the chunks that are near the camera. */

import { Frustum, Group, Matrix4, Sphere, Vector3 } from "three";
import type { Colony } from "../game/colony";
import { hexCentre } from "../game/hex";
import { CHUNK_SIDE } from "../generated/schema";
import type { Atlas } from "./atlas";
import { Batches } from "./batches";
import { Chunk } from "./chunk";
import { HEXAGON } from "./markers";
import { GRASS_DISTANCE, type Materials, ORDER } from "./materials";
import type { Quality } from "./quality";
import type { Rig } from "./rig";

/** From the camera to the middle of a chunk. */
const DRAW_DISTANCE = 170;
/** From the middle of a chunk to its furthest corner, and a little for shadows. */
const CHUNK_RADIUS = CHUNK_SIDE * 1.5 + 2;
/** Once this is spent, the floor stands in for new chunks until the next frame. */
const BUILD_MS = 12;
/** Chunks out of view are kept until there are this many in all. */
const MOST_CHUNKS = 96;

export class Terrain extends Group {
  /** Some chunks in view have yet to be built. */
  unfinished = false;
  private readonly floor: Batches;
  private readonly chunks = new Map<number, Chunk>();
  private readonly stale = new Set<number>();

  constructor(
    private readonly colony: Colony,
    private readonly atlas: Atlas,
    private readonly materials: Materials,
    private readonly quality: Quality,
  ) {
    super();
    this.floor = new Batches(materials.floor, { order: ORDER.floor });
    this.add(this.floor);
  }

  /** Takes the chunks that have changed since the last frame. Returns whether it built any. */
  update(rig: Rig, changed: number[]): boolean {
    for (const index of changed) if (this.chunks.has(index)) this.stale.add(index);
    const reach = { ...rig.target, y: 0, scale: rig.camera.far, height: 1 };
    this.floor.refill(() => this.floor.put(HEXAGON, reach));
    const wanted = this.inView(rig);
    const deadline = performance.now() + BUILD_MS;
    let built = false;
    this.unfinished = false;
    for (const [index, distance] of wanted) {
      const isNew = !this.chunks.has(index);
      if (isNew && built && performance.now() > deadline) {
        this.unfinished = true;
        continue;
      }
      const chunk = this.chunks.get(index) ?? this.addChunk(index);
      chunk.grass.visible = distance < GRASS_DISTANCE + CHUNK_RADIUS;
      if (!this.stale.delete(index) && !isNew) continue;
      chunk.build();
      built = true;
    }
    for (const [index, chunk] of this.chunks) {
      chunk.visible = wanted.has(index);
      if (chunk.visible || this.chunks.size <= MOST_CHUNKS) continue;
      chunk.release();
      this.chunks.delete(index);
    }
    return built;
  }

  private addChunk(index: number): Chunk {
    const chunk = new Chunk(this.colony, this.atlas, this.materials, this.quality, index);
    this.chunks.set(index, chunk);
    this.add(chunk);
    return chunk;
  }

  /** The chunks to draw with their distances, the nearest first. */
  private inView({ camera }: Rig): Map<number, number> {
    const { view } = this.colony;
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const bounds = new Sphere(new Vector3(), CHUNK_RADIUS);
    const found: [index: number, distance: number][] = [];
    for (let index = 0; index < view.chunkCount; index++) {
      const [q, r] = view.cornerOf(index);
      const { x, z } = hexCentre([q + (CHUNK_SIDE - 1) / 2, r + (CHUNK_SIDE - 1) / 2]);
      const distance = bounds.center.set(x, 0, z).distanceTo(camera.position);
      if (distance < DRAW_DISTANCE && frustum.intersectsSphere(bounds))
        found.push([index, distance]);
    }
    return new Map(found.sort((a, b) => a[1] - b[1]));
  }
}

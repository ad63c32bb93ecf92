/** The map: tiles, what grows on them, smoke and fog. Only chunks near the camera are built. */

import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  MeshLambertMaterial,
} from "three";
import { colorOf, type Entry } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { DIRECTIONS, hexAdd, hexCentre, hexNoise } from "../game/hex";
import { CHUNK_SIDE, type Hex } from "../generated/schema";
import { Bakery } from "./bakery";
import { Batches, type Pose, SOLID } from "./batches";
import { inSeason, sceneryOf } from "./figures";
import { groundAt, type Spot } from "./ground";
import { BUD, FLOWER } from "./models/nature";
import { buildModel, part } from "./parts";

export const UNSEEN = new Color("#2c2a3d");
const REMEMBERED = new Color("#8d93b4");
const FADING = new Color("#c6c9dc");
const LIT = new Color(1, 1, 1);
const BUILD_DISTANCE = 90;
const MAX_FLOWERS_DRAWN = 4;

function painted(shape: BufferGeometry, shade: number): BufferGeometry {
  const model = shape.toNonIndexed();
  const shades = new Array(model.getAttribute("position").count * 3).fill(shade);
  model.setAttribute("color", new Float32BufferAttribute(shades, 3)).computeVertexNormals();
  return model;
}

const TOP = painted(new CylinderGeometry(0.95, 1, 0.05, 6).translate(0, -0.025, 0), 1);
const CLIFF = painted(new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0), 0.7);
const PUFF = buildModel([part("ball", "#eef0f8", [0, 0, 0], [125, 80, 125])]);
const HAZE = new MeshLambertMaterial({ vertexColors: true, transparent: true, opacity: 0.6 });
const WILTED = buildModel(FLOWER, { color: "#c2a874" });
const SPROUT = buildModel(BUD);
const BLOOMS = ["#ff8fb3", "#fff4f0", "#c79bff", "#ffdf5e"].map((color) =>
  buildModel(FLOWER, { color }),
);

/** The place of one of several small things on a tile, spread round it and never quite regular. */
function scattered(tile: Hex, ground: Spot, salt: number, index: number, count: number): Pose {
  const noise = (n: number): number => hexNoise(tile, salt * 64 + index * 4 + n);
  const angle = (hexNoise(tile, salt) + (index + noise(1) * 0.4) / count) * 2 * Math.PI;
  const reach = 0.34 + noise(2) * 0.26;
  return {
    x: ground.x + Math.cos(angle) * reach,
    y: ground.y,
    z: ground.z + Math.sin(angle) * reach,
    heading: noise(3) * 2 * Math.PI,
    scale: 0.85 + noise(4) * 0.4,
  };
}

type Chunk = Batches | Bakery;

export class Terrain extends Group {
  private readonly chunks = new Map<number, Chunk>();
  private readonly smoke = new Batches(HAZE, "none");
  private readonly smoky = new Map<number, Hex[]>();
  private readonly current = new Set<number>();
  /** The chunk of each tile that a building covers. */
  private builtOn = new Map<string, number>();
  /** All that affects every chunk, as it was when they were built. */
  private backdrop = "";

  /** Instances suit a graphics card, and merged meshes a software renderer. */
  constructor(
    private readonly colony: Colony,
    private readonly instanced: boolean,
  ) {
    super();
    this.add(this.smoke);
  }

  /** Notes what a delta changed. */
  touch(chunks: Iterable<number> = []): void {
    const { view, catalogue } = this.colony;
    const buildings = view
      .all("piece")
      .filter((piece) => catalogue.kindOf(piece).class === "building");
    const tiles = buildings.flatMap((piece) => catalogue.tilesOf(piece));
    const builtOn = new Map(tiles.map((tile) => [String(tile), view.chunkOf(tile)]));
    for (const [tile, chunk] of [...builtOn, ...this.builtOn]) {
      if (builtOn.has(tile) !== this.builtOn.has(tile)) this.current.delete(chunk);
    }
    this.builtOn = builtOn;
    for (const chunk of chunks) this.current.delete(chunk);
    const backdrop = String([view.game.season, view.game.revealed]);
    if (backdrop !== this.backdrop) this.current.clear();
    this.backdrop = backdrop;
  }

  /** Returns whether it built anything. */
  update(centre: Spot): boolean {
    const { chunkCount, chunksAcross } = this.colony.view;
    let built = false;
    for (let chunk = 0; chunk < chunkCount; chunk++) {
      const [across, down] = [chunk % chunksAcross, Math.floor(chunk / chunksAcross)];
      const { x, z } = hexCentre([(across + 0.5) * CHUNK_SIDE, (down + 0.5) * CHUNK_SIDE]);
      if (Math.hypot(x - centre.x, z - centre.z) > BUILD_DISTANCE) {
        this.chunks.get(chunk)?.release();
        this.chunks.delete(chunk);
        this.current.delete(chunk);
      } else if (!this.current.has(chunk)) {
        this.build(chunk);
        built = true;
      }
    }
    if (built) this.smoke.refill(() => this.drawSmoke());
    return built;
  }

  private build(chunk: number): void {
    const batches =
      this.chunks.get(chunk) ?? (this.instanced ? new Batches(SOLID, "casts") : new Bakery());
    const tiles = [...this.colony.view.chunkTiles(chunk)];
    batches.refill(() => {
      for (const tile of tiles) this.drawTile(batches, tile);
    });
    this.smoky.set(
      chunk,
      tiles.filter((tile) => this.colony.view.tile("smoke", tile) > 0),
    );
    this.add(batches);
    this.chunks.set(chunk, batches);
    this.current.add(chunk);
  }

  private drawTile(batches: Chunk, tile: Hex): void {
    const { view, catalogue } = this.colony;
    const ground = groundAt(this.colony, tile);
    const grain = 0.93 + hexNoise(tile, 0) * 0.14;
    const place = view.tile("terrain", tile);
    if (place === 0) {
      batches.put(TOP, { ...ground, scale: 0.97 }, UNSEEN.clone().multiplyScalar(grain * 1.3));
      return;
    }
    const terrain = inSeason(
      catalogue.at("terrains", place),
      catalogue.at("seasons", view.game.season),
    );
    const seen = this.colony.isFading(tile) ? FADING : LIT;
    const light = view.isLit(tile) ? seen : REMEMBERED;
    const color = new Color(colorOf(terrain)).multiplyScalar(grain).multiply(light);
    batches.put(TOP, ground, color);
    if (this.showsCliff(tile, ground))
      batches.put(CLIFF, { ...ground, y: -0.05, stretch: ground.y }, color);
    if (!this.builtOn.has(String(tile))) {
      this.drawScenery(batches, tile, ground, terrain, light);
      this.drawMeadow(batches, tile, ground, light);
    }
  }

  private drawSmoke(): void {
    for (const tile of [...this.smoky.values()].flat()) {
      const ground = groundAt(this.colony, tile);
      for (let i = 0; i < 3; i++) {
        const pose = { ...scattered(tile, ground, 4, i, 3), y: ground.y + 0.45 + i * 0.16 };
        this.smoke.put(PUFF, pose, this.colony.view.isLit(tile) ? LIT : REMEMBERED);
      }
    }
  }

  /** A tile at the rim of its chunk keeps its cliff, so that no chunk depends on another. */
  private showsCliff(tile: Hex, { y }: Spot): boolean {
    const atRim = tile.some((axis) => (axis + 1) % CHUNK_SIDE < 2);
    return (
      y > 0 && (atRim || DIRECTIONS.some((step) => groundAt(this.colony, hexAdd(tile, step)).y < y))
    );
  }

  private drawScenery(batches: Chunk, tile: Hex, ground: Spot, terrain: Entry, light: Color): void {
    const model = sceneryOf(terrain);
    const count = Math.floor((terrain.art?.density ?? 100) / 100 + hexNoise(tile, 1));
    for (let i = 0; model && i < count; i++) {
      const pose = scattered(tile, ground, 1, i, count);
      const shade = light.clone().multiplyScalar(0.85 + hexNoise(tile, 9 + i) * 0.3);
      batches.put(model, terrain.art?.water ? { ...pose, heading: 0 } : pose, shade);
    }
  }

  /** Flowers that will be gone tomorrow are drawn wilted, and those to come as buds. */
  private drawMeadow(batches: Chunk, tile: Hex, ground: Spot, light: Color): void {
    const { view } = this.colony;
    const count = Math.min(view.tile("flowers", tile), MAX_FLOWERS_DRAWN);
    const blooms = view.tile("buds", tile) > 0;
    const bloom = BLOOMS[Math.floor(hexNoise(tile, 2) * BLOOMS.length)] ?? SPROUT;
    for (let i = 0; i < count; i++) {
      const pose = scattered(tile, ground, 2, i, count);
      batches.put(
        blooms ? bloom : WILTED,
        { ...pose, scale: blooms ? 1.35 : 1.1, stretch: blooms ? 1.35 : 0.7 },
        light,
      );
    }
    for (let i = 0; blooms && count === 0 && i < 3; i++) {
      batches.put(SPROUT, scattered(tile, ground, 3, i, 3), light);
    }
  }
}

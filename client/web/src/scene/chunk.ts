/** One chunk of the map: its tiles, and what grows on them. Fog is left to the shaders. */

import { type BufferGeometry, Color, CylinderGeometry, Float32BufferAttribute, Group } from "three";
import { colorOf, type Entry } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { DIRECTIONS, hexAdd, hexNoise } from "../game/hex";
import { CHUNK_SIDE, type Hex } from "../generated/schema";
import { type Atlas, shadeOf } from "./atlas";
import { Bakery } from "./bakery";
import { Batches, type Pose, refillAll, type Trait, WHITE } from "./batches";
import { Deposits } from "./deposits";
import { inSeason, sceneryOf } from "./figures";
import { bedAt, type Spot } from "./ground";
import { HEXAGON, paintOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import { BUD, FLOWER } from "./models/nature";
import { buildModel } from "./parts";
import type { Quality } from "./quality";

const MAX_FLOWERS_DRAWN = 4;
const BEVEL = 0.045;
const SOIL = new Color("#a9794a");
const LAYERS = ["terrain", "height", "flowers", "buds"] as const;

/** As ground.glsl reads them. Other scenery stands still. */
const GRASS: Trait = [0.8, 1, 1];
const STALK: Trait = [0.45, 1];
const SWAYS: Record<string, Trait> = {
  tuft: GRASS,
  reeds: STALK,
  clover: STALK,
  tree: [0.06],
  pine: [0.04],
};

function white(shape: BufferGeometry): BufferGeometry {
  const model = shape.toNonIndexed();
  const shades = new Array(model.getAttribute("position").count * 3).fill(1);
  model.setAttribute("color", new Float32BufferAttribute(shades, 3)).computeVertexNormals();
  return model;
}

const TOP = white(new CylinderGeometry(0.96, 1, BEVEL, 6).translate(0, -BEVEL / 2, 0));
const CLIFF = white(new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0));
const WILTED = buildModel(FLOWER, { color: "#c2a874" });
const SPROUT = buildModel(BUD);
const BLOOMS = ["#ff8fb3", "#fff4f0", "#c79bff", "#ffdf5e"].map((color) =>
  buildModel(FLOWER, { color }),
);

/** The place of one of several small things on a tile, spread round it and never quite regular. */
function scattered(tile: Hex, ground: Spot, salt: number, index: number, count: number): Pose {
  const noise = (n: number): number => hexNoise(tile, salt * 256 + index * 4 + n);
  const angle = (hexNoise(tile, salt) + (index + noise(1) * 0.4) / count) * 2 * Math.PI;
  const reach = count > MAX_FLOWERS_DRAWN ? Math.sqrt(noise(2)) * 0.8 : 0.34 + noise(2) * 0.26;
  return {
    x: ground.x + Math.cos(angle) * reach,
    y: ground.y,
    z: ground.z + Math.sin(angle) * reach,
    heading: noise(3) * 2 * Math.PI,
    scale: 0.85 + noise(4) * 0.4,
  };
}

export class Chunk extends Group {
  readonly grass: Batches | Bakery;
  private readonly solid: Batches | Bakery;
  /** Water above the sea, which the floor draws. */
  private readonly pools: Batches;
  private readonly deposits: Deposits;
  private readonly tiles: Hex[];
  private shows = "";

  constructor(
    private readonly colony: Colony,
    private readonly atlas: Atlas,
    materials: Materials,
    private readonly quality: Quality,
    index: number,
  ) {
    super();
    const { ground, floor } = materials;
    const holder = (casts: boolean): Batches | Bakery =>
      quality.living ? new Batches(ground, { casts, culled: true }) : new Bakery(ground);
    this.solid = holder(true);
    this.grass = holder(false);
    this.pools = new Batches(floor, { order: ORDER.floor, culled: true });
    this.tiles = [...colony.view.chunkTiles(index)];
    this.deposits = new Deposits(colony, materials);
    this.add(this.solid, this.grass, this.pools, this.deposits);
  }

  /** Costs little if only its fog has changed. */
  build(): void {
    const { view } = this.colony;
    this.deposits.build(this.tiles);
    const shows = String([
      view.game.season,
      this.tiles.map((tile) => [
        ...LAYERS.map((layer) => view.tile(layer, tile)),
        this.atlas.isBuiltOn(tile),
      ]),
    ]);
    if (shows === this.shows) return;
    this.shows = shows;
    refillAll([this.solid, this.grass, this.pools], () => {
      for (const tile of this.tiles) this.drawTile(tile);
    });
  }

  release(): void {
    for (const part of [this.solid, this.grass, this.pools, this.deposits]) part.release();
    this.removeFromParent();
  }

  private drawTile(tile: Hex): void {
    const { view, catalogue } = this.colony;
    const place = view.tile("terrain", tile);
    if (place === 0) return;
    const ground = bedAt(this.colony, tile);
    const season = catalogue.at("seasons", view.game.season);
    const terrain = inSeason(catalogue.at("terrains", place), season);
    const color = paintOf(colorOf(terrain)).clone();
    color.multiplyScalar(shadeOf(tile) ** 2.2);
    if (!terrain.art?.water) this.solid.put(TOP, ground, color);
    else if (ground.y > 0) this.pools.put(HEXAGON, ground);
    if (this.showsCliff(tile, ground)) {
      const soil = terrain.art?.seasonal ? color.clone().lerp(SOIL, 0.75) : color;
      this.solid.put(CLIFF, { ...ground, y: -BEVEL, height: ground.y }, soil);
    }
    if (this.atlas.isBuiltOn(tile)) return;
    this.drawScenery(tile, ground, terrain);
    this.drawMeadow(tile, ground);
  }

  /** A tile at the rim of its chunk keeps its cliff, so that no chunk depends on another. */
  private showsCliff(tile: Hex, { y }: Spot): boolean {
    const atRim = tile.some((axis) => (axis + 1) % CHUNK_SIDE < 2);
    return (
      y > 0 && (atRim || DIRECTIONS.some((step) => bedAt(this.colony, hexAdd(tile, step)).y < y))
    );
  }

  private drawScenery(tile: Hex, ground: Spot, terrain: Entry): void {
    const model = sceneryOf(terrain);
    if (model && terrain.art?.scenery === "paving") {
      this.solid.put(model, ground, WHITE);
      return;
    }
    const sway = SWAYS[terrain.art?.scenery ?? ""];
    const [holder, plenty] = sway === GRASS ? [this.grass, this.quality.grass] : [this.solid, 1];
    const count = Math.floor(((terrain.art?.density ?? 100) / 100) * plenty + hexNoise(tile, 1));
    for (let i = 0; model && i < count; i++) {
      const shade = new Color().setScalar(0.85 + hexNoise(tile, 9 + i) * 0.35);
      holder.put(model, scattered(tile, ground, 1, i, count), shade, sway);
    }
  }

  /** Flowers that will be gone tomorrow are drawn wilted, and those to come as buds. */
  private drawMeadow(tile: Hex, ground: Spot): void {
    const { view } = this.colony;
    const count = Math.min(view.tile("flowers", tile), MAX_FLOWERS_DRAWN);
    const blooms = view.tile("buds", tile) > 0;
    const bloom = BLOOMS[Math.floor(hexNoise(tile, 2) * BLOOMS.length)] ?? SPROUT;
    const size = blooms ? { scale: 1.25, height: 1.5 } : { scale: 1.1, height: 0.7 };
    for (let i = 0; i < count; i++) {
      const pose = { ...scattered(tile, ground, 2, i, count), ...size };
      this.solid.put(blooms ? bloom : WILTED, pose, WHITE, STALK);
    }
    for (let i = 0; blooms && count === 0 && i < 3; i++) {
      this.solid.put(SPROUT, scattered(tile, ground, 3, i, 3), WHITE, STALK);
    }
  }
}

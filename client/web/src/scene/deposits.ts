/** The matter that lies on one chunk: dunes of what is grainy, and sheets of liquid and ice. */

import { BufferGeometry, type Color, Float32BufferAttribute, Group, Mesh } from "three";
import { colorOf, type Entry } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { DIRECTIONS, hexAdd, hexNoise } from "../game/hex";
import { lookOf, matterAt, type Stratum } from "../game/matter";
import type { Hex } from "../generated/schema";
import { Batches } from "./batches";
import { bedAt, between, MEASURE, SIXTH, type Spot } from "./ground";
import { PRISM, paintOf, sidesOf } from "./markers";
import { type Materials, ORDER } from "./materials";

/** Keeps a thin film clear of what it lies on. */
const LIFT = 0.012;
/** Of the way from a dune's crest to its corners, and of the drop on that way. */
const SHOULDER = { out: 0.55, down: 0.28 };
/** The flow at which a liquid ripples as fast as any. */
const RUNNY = 32;

export class Deposits extends Group {
  private readonly dunes: Mesh;
  private readonly sheets: Batches;
  private positions: number[] = [];
  private colors: number[] = [];

  constructor(
    private readonly colony: Colony,
    { ground, liquid }: Materials,
  ) {
    super();
    this.dunes = new Mesh(new BufferGeometry(), ground);
    this.dunes.castShadow = this.dunes.receiveShadow = true;
    this.sheets = new Batches(liquid, { order: ORDER.liquids, culled: true });
    this.add(this.dunes, this.sheets);
  }

  /** A tile's shape depends on its neighbours, in other chunks too. */
  build(tiles: Hex[]): void {
    this.sheets.refill(() => {
      for (const tile of tiles) {
        for (const stratum of matterAt(this.colony, tile)) {
          const look = lookOf(stratum.material);
          if (look === "grain") this.drawDune(tile, stratum);
          else if (look === "liquid" || look === "solid") this.drawSheet(tile, stratum);
        }
      }
    });
    this.dunes.geometry.dispose();
    this.dunes.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colors, 3));
    this.dunes.geometry.computeVertexNormals();
    this.dunes.visible = this.positions.length > 0;
    [this.positions, this.colors] = [[], []];
  }

  release(): void {
    this.dunes.geometry.dispose();
    this.sheets.release();
  }

  /** The height of a material's surface on a tile, if it is there. */
  private levelOf(material: Entry, tile: Hex): number | undefined {
    const stratum = matterAt(this.colony, tile).find((one) => one.material === material);
    return stratum && bedAt(this.colony, tile).y + stratum.top * MEASURE + LIFT;
  }

  /** A pool reaches right up to a bank, and has a rounded edge only where it could spread. */
  private drawSheet(tile: Hex, { material, depth, top }: Stratum): void {
    const bed = bedAt(this.colony, tile);
    const level = bed.y + top * MEASURE + LIFT;
    const open = sidesOf(
      tile,
      (next) => !this.levelOf(material, next) && bedAt(this.colony, next).y < level,
    );
    const height = depth * MEASURE;
    const runs = lookOf(material) === "solid" ? 0 : Math.min(1, ((material.flow ?? 0) + 2) / RUNNY);
    const pose = { ...bed, y: level - height, height };
    this.sheets.put(PRISM, pose, paintOf(colorOf(material)), [open, depth, runs]);
  }

  /** Each corner is at the mean of the three surfaces that meet there, so that dunes join up. */
  private drawDune(tile: Hex, { material, top }: Stratum): void {
    const bed = bedAt(this.colony, tile);
    const crest = { ...bed, y: bed.y + top * MEASURE + LIFT };
    const levels = DIRECTIONS.map((step) => {
      const next = hexAdd(tile, step);
      const bank = bedAt(this.colony, next).y >= crest.y;
      return this.levelOf(material, next) ?? (bank ? crest.y : undefined);
    });
    const corners = levels.map((one, side): Spot => {
      const other = levels[(side + 1) % 6];
      const angle = (side + 0.5) * SIXTH;
      const y = one && other ? (crest.y + one + other) / 3 : 0;
      return {
        x: bed.x + Math.cos(angle),
        y: Math.max(y, bed.y + LIFT / 2),
        z: bed.z + Math.sin(angle),
      };
    });
    const shoulders = corners.map((corner) => ({
      ...between(crest, corner, SHOULDER.out),
      y: between(crest, corner, SHOULDER.down).y,
    }));
    const [pale, dark] = [
      paintOf(colorOf(material)),
      paintOf(material.art?.accent ?? colorOf(material)),
    ];
    for (const [side, corner] of corners.entries()) {
      const next = (side + 1) % 6;
      const [near, far, beyond] = [shoulders[side], shoulders[next], corners[next]];
      if (!near || !far || !beyond) continue;
      const shade = (salt: number): Color =>
        pale.clone().lerp(dark, hexNoise(tile, side + salt) * 0.45);
      this.addFace([crest, far, near], shade(0));
      this.addFace([near, far, beyond], shade(6));
      this.addFace([near, beyond, corner], shade(12));
    }
  }

  private addFace(corners: Spot[], { r, g, b }: Color): void {
    for (const { x, y, z } of corners) {
      this.positions.push(x, y, z);
      this.colors.push(r, g, b);
    }
  }
}

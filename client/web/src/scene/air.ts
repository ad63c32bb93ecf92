/** What hangs over the map: gas, flames, and the season's petals, leaves or snow. */

import {
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  LatheGeometry,
  Points,
  Vector2,
} from "three";
import { colorOf, type Entry } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexNoise } from "../game/hex";
import { lookOf, matterAt, type Stratum } from "../game/matter";
import type { Hex } from "../generated/schema";
import { Batches, refillAll, WHITE } from "./batches";
import { groundAt, type Spot } from "./ground";
import { PRISM, paintOf, sidesOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import type { Quality } from "./quality";
import type { Rig } from "./rig";

const SMOKE_HEIGHT = 2.1;
const TONGUE = new LatheGeometry(
  [new Vector2(0.1, 0), new Vector2(0.24, 0.25), new Vector2(0.13, 0.6), new Vector2(0, 1)],
  5,
);
const MOST_TONGUES = 7;
/** The share of the motes that a season without a tint has. A tint adds its own percent. */
const FEWEST_MOTES = 0.16;

interface Plume extends Stratum {
  tile: Hex;
  spot: Spot;
  /** The sides on which there is no more of it. */
  open: number;
}

const isAiry = (material: Entry): boolean => ["gas", "flame"].includes(lookOf(material));

export class Air extends Group {
  private readonly smoke: Batches;
  private readonly flames: Batches;
  private readonly motes: Points;
  /** By chunk, for those that have any. */
  private readonly plumes = new Map<number, Plume[]>();

  constructor(
    private readonly colony: Colony,
    private readonly materials: Materials,
    private readonly quality: Quality,
  ) {
    super();
    this.smoke = new Batches(materials.smoke, { order: ORDER.smoke });
    this.flames = new Batches(materials.flame, { order: ORDER.structures });
    const places = Array.from({ length: quality.motes * 3 }, (_, i) => hexNoise([i, 0], 0));
    this.motes = new Points(
      new BufferGeometry().setAttribute("position", new Float32BufferAttribute(places, 3)),
      materials.motes,
    );
    this.motes.frustumCulled = false;
    this.add(this.smoke, this.flames, this.motes);
  }

  /** Takes the chunks that have changed since the last frame. */
  update(rig: Rig, changed: number[], motion: boolean): void {
    const { view, catalogue } = this.colony;
    for (const chunk of changed) {
      const plumes = [...view.chunkTiles(chunk)].flatMap((tile) => this.plumesAt(tile));
      if (plumes.length > 0) this.plumes.set(chunk, plumes);
      else this.plumes.delete(chunk);
    }
    refillAll([this.smoke, this.flames], () => this.drawPlumes(rig));
    const season = catalogue.at("seasons", view.game.season);
    const share = FEWEST_MOTES + (season.art?.tint ?? 0) / 100;
    this.motes.visible = motion && !!season.art && this.quality.motes > 0;
    this.motes.geometry.setDrawRange(0, Math.floor(this.quality.motes * share));
    this.materials.uniforms.shed.value.copy(paintOf(colorOf(season))).lerp(WHITE, 0.3);
    this.materials.uniforms.centre.value.copy(rig.target);
  }

  private plumesAt(tile: Hex): Plume[] {
    const { colony } = this;
    const lacks = (next: Hex, material: Entry): boolean =>
      matterAt(colony, next).every((stratum) => stratum.material !== material);
    return matterAt(colony, tile)
      .filter(({ material }) => isAiry(material))
      .map((stratum) => ({
        ...stratum,
        tile,
        spot: groundAt(colony, tile),
        open: sidesOf(tile, (next) => lacks(next, stratum.material)),
      }));
  }

  /** From the back to the front. What is only remembered has most likely gone, and is left out. */
  private drawPlumes(rig: Rig): void {
    const away = ({ spot }: Plume): number => rig.camera.position.distanceTo({ ...spot, y: 0 });
    const shown = [...this.plumes.values()]
      .flat()
      .filter(({ spot, tile }) => rig.shows(spot) && this.colony.view.isLit(tile))
      .sort((a, b) => away(b) - away(a));
    for (const plume of shown) {
      const { material, spot, open, depth } = plume;
      const pose = { ...spot, height: SMOKE_HEIGHT };
      if (lookOf(material) === "flame") this.drawFlames(plume);
      else this.smoke.put(PRISM, pose, paintOf(colorOf(material)), [open, depth > 1 ? 1 : 0.5]);
    }
  }

  private drawFlames({ material, tile, spot, depth }: Plume): void {
    const root = paintOf(material.art?.accent ?? colorOf(material)).toArray();
    for (let i = 0; i < Math.min(MOST_TONGUES, 3 + depth * 2); i++) {
      const [angle, reach] = [(i + hexNoise(tile, i)) * 2.4, i > 0 ? 0.5 : 0];
      const [x, z] = [spot.x + Math.cos(angle) * reach, spot.z + Math.sin(angle) * reach];
      const scale = (i > 0 ? 0.7 : 1.2) + hexNoise(tile, 8 + i) * 0.4;
      this.flames.put(TONGUE, { x, y: spot.y, z, scale }, paintOf(colorOf(material)), root);
    }
  }
}

/** What hangs over the map: smoke, and the season's petals, leaves or snow. */

import { BufferGeometry, CylinderGeometry, Float32BufferAttribute, Group, Points } from "three";
import { colorOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexNoise } from "../game/hex";
import type { Hex } from "../generated/schema";
import { Batches, WHITE } from "./batches";
import { groundAt } from "./ground";
import { paintOf, sidesOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import type { Quality } from "./quality";
import type { Rig } from "./rig";

const SMOKE_HEIGHT = 2.1;
const PRISM = new CylinderGeometry(1, 1, SMOKE_HEIGHT, 6).translate(0, SMOKE_HEIGHT / 2, 0);
/** The share of the motes that a season without a tint has. A tint adds its own percent. */
const FEWEST_MOTES = 0.16;

export class Air extends Group {
  private readonly smoke: Batches;
  private readonly motes: Points;
  /** By chunk, for those that have any. */
  private readonly smoky = new Map<number, Hex[]>();

  constructor(
    private readonly colony: Colony,
    private readonly materials: Materials,
    private readonly quality: Quality,
  ) {
    super();
    this.smoke = new Batches(materials.smoke, { order: ORDER.smoke });
    const places = Array.from({ length: quality.motes * 3 }, (_, i) => hexNoise([i, 0], 0));
    this.motes = new Points(
      new BufferGeometry().setAttribute("position", new Float32BufferAttribute(places, 3)),
      materials.motes,
    );
    this.motes.frustumCulled = false;
    this.add(this.smoke, this.motes);
  }

  /** Takes the chunks that have changed since the last frame. */
  update(rig: Rig, changed: number[], motion: boolean): void {
    const { view, catalogue } = this.colony;
    for (const chunk of changed) {
      const tiles = [...view.chunkTiles(chunk)].filter((tile) => view.tile("smoke", tile) > 0);
      if (tiles.length > 0) this.smoky.set(chunk, tiles);
      else this.smoky.delete(chunk);
    }
    this.smoke.refill(() => this.drawSmoke(rig));
    const season = catalogue.at("seasons", view.game.season);
    const share = FEWEST_MOTES + (season.art?.tint ?? 0) / 100;
    this.motes.visible = motion && !!season.art && this.quality.motes > 0;
    this.motes.geometry.setDrawRange(0, Math.floor(this.quality.motes * share));
    this.materials.uniforms.shed.value.copy(paintOf(colorOf(season))).lerp(WHITE, 0.3);
    this.materials.uniforms.centre.value.copy(rig.target);
  }

  /** From the back to the front. It is thinner in its last turn, and where it is only remembered. */
  private drawSmoke(rig: Rig): void {
    const { view } = this.colony;
    const clouds = [...this.smoky.values()]
      .flat()
      .map((tile) => ({ tile, spot: groundAt(this.colony, tile) }))
      .filter(({ spot }) => rig.shows(spot))
      .map((cloud) => ({
        ...cloud,
        depth: rig.camera.position.distanceTo({ ...cloud.spot, y: 0 }),
      }))
      .sort((a, b) => b.depth - a.depth);
    for (const { tile, spot } of clouds) {
      const open = sidesOf(tile, (next) => view.tile("smoke", next) === 0);
      const thick = view.tile("smoke", tile) > 1 && view.isLit(tile);
      this.smoke.put(PRISM, spot, WHITE, [open, thick ? 1 : 0.5]);
    }
  }
}

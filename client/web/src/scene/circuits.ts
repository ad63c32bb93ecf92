/** Energy on the board: charges, wires, devices' moving parts, and the reach of lamplight. */

import { type BufferGeometry, Group } from "three";
import { colorOf, type Entry } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexAdd, hexAt, hexDisc } from "../game/hex";
import type { Piece } from "../generated/schema";
import type { Drawn, Moment } from "./actors";
import { Batches, refillAll, WHITE } from "./batches";
import { fittingOf, sizeOf } from "./figures";
import { between, groundAt, headingOf, raised, SIXTH, type Spot } from "./ground";
import { Markers, paintOf, sidesOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import { buildModel, part } from "./parts";

export const CHARGE = "#6fe3ff";
const COPPER = "#c9763a";
const LAMPLIGHT = "#ffd27a";
const CHARGE_MODEL = buildModel([part("gem", "#ffffff", [0, 0, 0], [34, 52, 34])]);
const LINK = buildModel([part("box", "#ffffff", [0, 0, 0], [100, 7, 9])]);
/** In scene units. */
const LINK_LENGTH = 0.24;
/** A wire to the far side of a large map is cut short. */
const MAX_LINKS = 400;

/** As figure.glsl reads it. */
const glowing = (share: number): number[] => [0, share];

export class Circuits extends Group {
  private readonly solids: Batches;
  private readonly light: Markers;
  /** How far each device has gone over from off to on, from 0 to 1. */
  private swings = new Map<number, number>();

  constructor(
    private readonly colony: Colony,
    { figure, decal }: Materials,
  ) {
    super();
    this.solids = new Batches(figure, { order: ORDER.structures });
    this.light = new Markers(decal, { order: ORDER.decals });
    this.add(this.solids, this.light);
  }

  update(drawn: Drawn[], moment: Moment): void {
    const { view } = this.colony;
    const swings = new Map<number, number>();
    refillAll([this.solids, this.light], () => {
      this.drawLight(view.all("piece").filter(({ shine }) => shine > 1));
      for (const piece of view.all("piece")) if (piece.wired) this.drawWire(piece, moment);
      for (const { piece, top } of drawn) {
        const kind = this.colony.catalogue.kindOf(piece);
        if (kind.energy?.needs) swings.set(piece.id, this.drawFittings(piece, kind, moment));
        if (piece.charges > 0) this.drawCharges(piece, kind, top, moment);
        if (piece.wirer > 0)
          this.light.sign(groundAt(this.colony, piece.at), { shape: "RING", color: CHARGE });
      }
    });
    this.swings = swings;
  }

  /** The ground's shader draws the glow. This is its rim, since it matters just which tiles the light reaches. */
  private drawLight(lamps: Piece[]): void {
    const { view } = this.colony;
    const near = lamps.flatMap(({ at, shine }) => hexDisc(shine).map((step) => hexAdd(at, step)));
    for (const tile of new Map(near.map((one) => [String(one), one])).values()) {
      if (view.tile("light", tile) === 0) continue;
      const sides = sidesOf(tile, (next) => view.tile("light", next) === 0);
      const sign = { shape: "REGION", color: LAMPLIGHT, sides, line: 0.4 } as const;
      if (sides) this.light.sign(groundAt(this.colony, tile), sign);
    }
  }

  /** A cable lies over the ground. A creature's way home is only dotted. */
  private drawWire(piece: Piece, { idle }: Moment): void {
    const { colony } = this;
    const kind = colony.catalogue.kindOf(piece);
    const [from, to] = [groundAt(colony, piece.wire), groundAt(colony, piece.at)];
    const length = Math.hypot(to.x - from.x, to.z - from.z);
    const count = Math.min(Math.round(length / LINK_LENGTH), MAX_LINKS);
    const heading = headingOf(from, to);
    const errand = kind.class === "unit";
    const live = piece.supply > 0;
    const paint = paintOf(errand ? colorOf(kind) : live ? CHARGE : COPPER);
    for (let i = 0; i < count; i += errand ? 2 : 1) {
      const spot = between(from, to, (i + 0.5) / count);
      const ground = groundAt(colony, hexAt(spot.x, spot.z)).y;
      const y = Math.max(ground, Math.min(from.y, to.y)) + 0.03;
      const pulse = live ? 1.25 + 0.35 * Math.sin(i * 0.9 - idle / 130) : 1;
      const pose = { ...spot, y, heading, scale: pulse, length: errand ? 0.12 : length / count };
      this.solids.put(LINK, pose, paint, glowing(live || errand ? 1 : 0.75));
    }
  }

  /** The parts of one state sink as those of the other rise. Returns how far that has come. */
  private drawFittings(piece: Piece, kind: Entry, { ease }: Moment): number {
    const goal = Number(piece.supply >= (kind.energy?.needs ?? 1));
    const before = this.swings.get(piece.id) ?? goal;
    const swing = before + (goal - before) * Math.min(1, ease === 1 ? 1 : ease * 0.5);
    const scale = sizeOf(kind);
    const pose = { ...groundAt(this.colony, piece.at), heading: piece.facing * SIXTH, scale };
    const put = (model: BufferGeometry | undefined, share: number, glow: number): void => {
      if (!model || share < 0.03) return;
      const tint = glow > 0 ? paintOf(colorOf(kind)) : WHITE;
      this.solids.put(model, { ...pose, height: scale * share }, tint, glowing(glow));
    };
    put(fittingOf(kind, "on"), swing, 0.7);
    put(fittingOf(kind, "off"), 1 - swing, 0.3);
    return swing;
  }

  /** They circle over whatever holds them. A device's own light stands for its one charge. */
  private drawCharges({ id, charges, at, shine }: Piece, kind: Entry, top: Spot, moment: Moment) {
    if (shine > 0 && charges === 1) return;
    const unit = kind.class === "unit";
    const centre = unit ? raised(top, -0.35) : raised(groundAt(this.colony, at), 0.72);
    const reach = unit ? 0.62 : Math.min(charges - 1, 1) * 0.32;
    for (let i = 0; i < charges; i++) {
      const heading = (i / charges) * 2 * Math.PI + moment.idle / 900 + id;
      const x = centre.x + Math.cos(heading) * reach;
      const z = centre.z + Math.sin(heading) * reach;
      const pose = { x, y: centre.y, z, heading, scale: unit ? 0.85 : 1.15 };
      this.solids.put(CHARGE_MODEL, pose, paintOf(CHARGE), glowing(1));
    }
    if (!unit)
      this.light.sign(
        { ...groundAt(this.colony, at), scale: 1.7 },
        { shape: "HAZE", color: CHARGE, wash: 0.3 },
      );
  }
}

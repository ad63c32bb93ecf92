/** Draws the marked tiles, the rally flag, and the ghost of a piece that is being placed. */

import { Group } from "three";
import type { Controller } from "../game/controller";
import { hexAdd, hexCentre, hexDisc, hexEqual } from "../game/hex";
import { signals } from "../game/palette";
import type { Hex } from "../generated/schema";
import { Batches, refillAll, WHITE } from "./batches";
import { annexOf, bodyOf, sizeOf } from "./figures";
import { groundAt, raised, SIXTH } from "./ground";
import { Markers, paintOf, type Sign, sidesOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import { STRUCTURES } from "./models/structures";
import { type Painting, paint, type Style } from "./painting";
import { buildModel } from "./parts";

const RALLY = "#2f9bea";
const FLAG = buildModel(STRUCTURES.flag ?? [], { color: RALLY });
/** In tiles from the cursor. */
const GLOW_RADIUS = 3;
/** In pixels. Without it, a green ghost is lost on grass. */
const GHOST_OUTLINE = 2;

/** Later styles are painted over earlier ones. */
function signs(): Record<Style, Sign> {
  const { good, bad, wary, hint } = signals();
  return {
    cone: { shape: "REGION", color: wary, wash: 0.16, line: 0.7 },
    watched: { shape: "REGION", color: wary, wash: 0.34 },
    alarm: { shape: "REGION", color: bad, wash: 0.45 },
    checkpoint: { shape: "REGION", color: good, wash: 0.45 },
    drift: { shape: "RING", color: "#ffffff" },
    reach: { shape: "REGION", color: "#ffffff", line: 0.9 },
    option: { shape: "REGION", color: "#ffffff", wash: 0.1, line: 0.9 },
    range: { shape: "REGION", color: "#ff9fc0" },
    danger: { shape: "REGION", color: bad, wash: 0.3 },
    far_wave: { shape: "CHEVRON", color: "#ffe2b8", line: 0.7 },
    wave: { shape: "CHEVRON", color: bad },
    rally: { shape: "RING", color: RALLY },
    post: { shape: "TRAIL", color: "#7cc4ff", sides: 0 },
    area: { shape: "REGION", color: "#ffd23e", wash: 0.3 },
    fuse: { shape: "REGION", color: "#ff8a3c", wash: 0.18 },
    plot: { shape: "REGION", color: good, wash: 0.3 },
    refused: { shape: "REGION", color: bad, wash: 0.3 },
    bad: { shape: "CROSS", color: bad, wash: 0.3 },
    risk: { shape: "RING", color: bad, wash: 0.25 },
    later: { shape: "TRAIL", color: "#5b6275" },
    path: { shape: "TRAIL", color: "#ffffff" },
    heal: { shape: "PLUS", color: good, wash: 0.2 },
    hint: { shape: "REGION", color: hint, wash: 0.25 },
    hover: { shape: "CORNERS", color: "#ffffff", wash: 0.14 },
  };
}

export class Marks extends Group {
  painting: Painting = [];
  private readonly markers: Markers;
  private readonly flag: Batches;
  private readonly ghost: Batches;
  private readonly ghostOutline: Batches;
  private shown = "";

  constructor(
    private readonly controller: Controller,
    { marker, figure, glass, outline }: Materials,
  ) {
    super();
    this.markers = new Markers(marker, { order: ORDER.marks });
    this.flag = new Batches(figure, { order: ORDER.structures, casts: true });
    this.ghost = new Batches(glass);
    this.ghostOutline = new Batches(outline, { order: ORDER.structureOutlines });
    this.add(this.markers, this.flag, this.ghost, this.ghostOutline);
  }

  /** Returns whether anything looks different. Pass `force` when the ground may have changed. */
  update(force: boolean): boolean {
    const { aimed, preview, selected } = this.controller;
    this.painting = paint(this.controller);
    const shown = JSON.stringify([
      this.painting,
      aimed?.subject,
      preview.answer?.hits,
      selected?.id,
    ]);
    if (shown === this.shown && !force) return false;
    this.shown = shown;
    refillAll([this.markers, this.flag, this.ghost, this.ghostOutline], () => {
      this.drawPlacement();
      for (const [style, sign] of Object.entries(signs())) this.drawStyle(style as Style, sign);
      this.drawFlag();
    });
    return true;
  }

  private tilesOf(...styles: Style[]): Hex[] {
    return this.painting.filter(([style]) => styles.includes(style)).map(([, tile]) => tile);
  }

  private drawStyle(style: Style, sign: Sign): void {
    const { colony } = this.controller;
    const tiles = new Map(this.tilesOf(style).map((tile) => [String(tile), tile]));
    const heading = sign.shape === "CHEVRON" ? (colony.view.game.wave_direction + 3) * SIXTH : 0;
    const way = style === "path" || style === "later" ? this.way() : undefined;
    for (const tile of tiles.values()) {
      let { sides } = sign;
      if (sign.shape === "REGION") sides = sidesOf(tile, (next) => !tiles.has(String(next)));
      if (way) {
        const at = way.findIndex((step) => hexEqual(step, tile));
        sides = sidesOf(tile, (next) => hexEqual(next, way[at - 1]) || hexEqual(next, way[at + 1]));
      }
      // Most of a large region has no side, and so nothing to draw but its wash.
      if (sign.shape === "REGION" && !sides && !sign.wash) continue;
      this.markers.sign({ ...groundAt(colony, tile), heading }, { ...sign, sides });
    }
  }

  /** The steps of the previewed move, from the unit's own tile on. */
  private way(): Hex[] {
    const { selected } = this.controller;
    return [...(selected ? [selected.at] : []), ...this.tilesOf("path", "later")];
  }

  private drawFlag(): void {
    const { colony } = this.controller;
    if (!colony.seat.rallied) return;
    const { x, y, z } = groundAt(colony, colony.seat.rally);
    this.flag.put(FLAG, { x: x + 0.5, y, z: z - 0.4, scale: 1.4 }, WHITE);
  }

  /** The ghost stands on the tiles that the server says it would cover, and the grid glows round it. */
  private drawPlacement(): void {
    const { colony, aimed, hover, preview } = this.controller;
    if (!hover || aimed?.subject?.[0] !== "pieces") return;
    for (const offset of hexDisc(GLOW_RADIUS)) {
      const { x, z } = hexCentre(offset);
      const glow = (1 - Math.hypot(x, z) / (2 * GLOW_RADIUS + 0.5)) ** 1.5;
      const ground = groundAt(colony, hexAdd(hover, offset));
      this.markers.sign(ground, { shape: "GRID", color: "#fffbe6", wash: glow / 4, line: glow });
    }
    const kind = colony.catalogue.find(...aimed.subject);
    const { team } = colony.seating;
    const tint = paintOf(preview.answer?.refusal ? signals().bad : signals().good);
    const annexes = this.tilesOf("plot", "refused", "bad").filter((tile) => !hexEqual(tile, hover));
    for (const tile of [hover, ...annexes]) {
      const spot = raised(groundAt(colony, tile), kind.class === "unit" ? 0.6 : 0);
      const model = tile === hover ? bodyOf(kind, team) : annexOf(kind, team);
      const pose = { ...spot, scale: sizeOf(kind) };
      this.ghost.put(model, pose, tint, [0.85, 0.6]);
      this.ghostOutline.put(model, pose, tint.clone().multiplyScalar(0.12), [GHOST_OUTLINE]);
    }
  }
}

/** The run that is being raced: its fighters and buildings as they stood when this turn began. */

import { Color } from "three";
import type { Colony } from "../game/colony";
import { hexEqual } from "../game/hex";
import type { Hex } from "../generated/schema";
import { Batches } from "./batches";
import { portraitOf, sizeOf } from "./figures";
import { between, groundAt, raised, SIXTH, type Spot } from "./ground";
import type { Materials } from "./materials";

const HOVER = 0.7;

const MIST = new Color("#8fd0ff");
/** As glass.glsl reads it. */
const SHEER = [0.6, 0.9];

export class GhostFigures extends Batches {
  /** Where each was drawn in the last frame, by the ghost's own ids. */
  spots = new Map<number, Spot>();

  constructor(
    private readonly colony: Colony,
    { glass }: Materials,
  ) {
    super(glass);
  }

  /** `ease` is the share of the way to its place that each goes in this frame. */
  update(ease: number): void {
    const { colony } = this;
    const { match, view, catalogue } = colony;
    if (!match.ghost) return;
    const { frames, kinds } = match.ghost;
    const frame = frames[view.game.turn - (view.game.over ? 0 : 1)] ?? frames.at(-1);
    const own = view.all("piece").filter((piece) => piece.team === colony.seating.team);
    const before = this.spots;
    this.spots = new Map();
    this.refill(() => {
      for (const [id, place, q, r, facing] of frame?.pieces ?? []) {
        const at: Hex = [q, r];
        const kind = catalogue.find("pieces", kinds[place - 1] ?? "");
        // One that the player has matched would only hide the real one.
        const matched = own.some(
          (piece) => hexEqual(piece.at, at) && catalogue.kindOf(piece) === kind,
        );
        if (kind.worker || !kind.class || matched) continue;
        const isUnit = kind.class === "unit";
        const goal = raised(groundAt(colony, at), isUnit ? HOVER : 0);
        const spot = between(before.get(id) ?? goal, goal, ease);
        const scale = sizeOf(kind);
        this.spots.set(id, spot);
        this.put(
          portraitOf(kind, 0),
          { ...spot, scale, heading: isUnit ? facing * SIXTH : 0 },
          MIST,
          SHEER,
        );
      }
    });
  }
}

/** Where a piece seems to be and how it is bent, from the cues that are playing for it. */

import { CatmullRomCurve3, MathUtils, Vector3 } from "three";
import type { Colony } from "../game/colony";
import { DIRECTIONS, hexAdd, hexDistance, hexNoise, hexRotate } from "../game/hex";
import type { EventName, Game, Hex, Piece } from "../generated/schema";
import type { Pose } from "./batches";
import { between, groundAt, headingOf, raised, SIXTH, type Spot } from "./ground";
import { type Cue, isThrown, progress } from "./timeline";

const HOVER = 0.6;
const CROWDED_SCALE = 0.65;
const JUMP_HEIGHT = 0.9;
/** How much larger each step of growth makes a piece, and the least that shrinking leaves. */
const GROWTH = 0.35;
const SMALLEST = 0.5;
const FLIGHT_HEIGHT = 1.35;
const FLIGHT_MS_PER_TILE = 900;
const FLASH_MS = 240;
const SWELL_MS = 380;
const SPRING_MS = 520;
export const DISSOLVE_MS = 1000;
/** How far each event squashes a piece, before it springs back. */
const SQUASHES: Partial<Record<EventName, number>> = {
  hurt: 0.42,
  collided: 0.45,
  healed: -0.2,
  modified: -0.2,
  resized: -0.3,
  built: 0.4,
  trained: 0.3,
  researched: 0.25,
  produced: 0.1,
};

/** Enough of a piece to draw it, which an event can supply for one that is not in the view. */
export type Figure = Pick<Piece, "id" | "kind" | "team" | "at" | "facing">;

export interface Bearing {
  /** 0 before it has appeared and after it has gone. */
  size: number;
  /** Above 0 it is flatter and wider, and below 0 taller. */
  squash: number;
  /** Each from 0 to 1. */
  flash: number;
  dissolved: number;
}

/** `growth` is the piece's own, once all its cues have been played. */
export function bearingOf(cues: Cue[], now: number, growth = 0): Bearing {
  const bearing = { size: 1, squash: 0, flash: 0, dissolved: 0 };
  let grown = growth;
  for (const cue of cues) {
    const { event, start } = cue;
    const share = (ms: number): number => MathUtils.clamp((now - start) / ms, 0, 1);
    const left = 1 - share(SWELL_MS);
    // It overshoots a little.
    if (event.name === "appeared") bearing.size *= 1 - 2.7 * left ** 3 + 1.7 * left ** 2;
    if (event.name === "vanished") bearing.size *= left;
    if (event.name === "died") bearing.dissolved = share(DISSOLVE_MS);
    if (event.name === "resized") grown -= event.amount * left ** 2;
    if (now < start) continue;
    const gone = event.name === "ported" || event.name === "fell";
    if (gone && now < cue.end) bearing.size *= 1 - progress(cue, now) ** 2 * 0.9;
    if (cue.emerges) bearing.size *= 0.1 + 0.9 * Math.sqrt(progress(cue, now));
    if (event.name === "hurt") bearing.flash = Math.max(bearing.flash, 1 - share(FLASH_MS));
    const spring = share(SPRING_MS);
    bearing.squash += (SQUASHES[event.name] ?? 0) * Math.cos(spring * 11) * (1 - spring) ** 2;
  }
  bearing.size *= Math.max(SMALLEST, 1 + grown * GROWTH);
  bearing.squash = MathUtils.clamp(bearing.squash, -0.5, 0.5);
  return bearing;
}

/** Scales a pose, and keeps its volume about the same. */
export function bent(pose: Pose, scale: number, squash: number): Pose {
  const { length = 1 } = pose;
  const girth = scale / Math.sqrt(length);
  return {
    ...pose,
    scale: girth * (1 + squash / 2),
    length: scale * length * (1 + squash / 2),
    height: girth * (1 - squash),
  };
}

function isStep({ event: { name } }: Cue): boolean {
  return name === "moved" || name === "ported" || name === "fell";
}

export class Flights {
  /** Where each unit was in the last frame, from which it eases. */
  private readonly poses = new Map<number, Spot & { heading: number }>();
  private companies: { idle?: number; game?: Game; byTile: Map<string, Piece[]> } = {
    byTile: new Map(),
  };

  constructor(private readonly colony: Colony) {}

  spotOf(id: number): Spot | undefined {
    return this.poses.get(id);
  }

  forget(id: number): void {
    this.poses.delete(id);
  }

  /**
   * `now` is on the timeline's clock and `idle` on that of the wings. `ease` is the share of the way
   * to its place that a unit goes in this frame.
   */
  poseOf(figure: Figure, cues: Cue[], now: number, idle: number, ease: number): Pose {
    const goal = this.travelling(cues, now) ?? this.resting(figure, idle);
    const { heading = 0, length } = goal;
    const emerging = cues.some(({ emerges, start, end }) => emerges && start <= now && now < end);
    const last = (emerging ? undefined : this.poses.get(figure.id)) ?? { ...goal, heading };
    const turn = Math.atan2(Math.sin(heading - last.heading), Math.cos(heading - last.heading));
    const pose = { ...between(last, goal, ease), heading: last.heading + turn * ease };
    this.poses.set(figure.id, pose);
    const { grounded } = this.colony.catalogue.at("pieces", figure.kind).art ?? {};
    const scale = this.companyOf(figure, idle).length > 1 ? CROWDED_SCALE : 1;
    return { ...pose, scale, y: grounded ? groundAt(this.colony, figure.at).y : pose.y, length };
  }

  /** Where a prop is while it is carried or reeled in. */
  draggedTo(cues: Cue[], now: number): Spot | undefined {
    const next = cues.find((cue) => now < cue.end && isStep(cue));
    return next && raised(this.stepping(next, now), -HOVER);
  }

  private over(tile: Hex, mode = 0): Spot {
    const hover = this.colony.catalogue.at("modes", mode).art?.hover;
    return raised(groundAt(this.colony, tile), hover === undefined ? HOVER : hover / 100);
  }

  /** A step of more than a tile is a jump, unless a portal lies between. */
  private stepping(cue: Cue, now: number): Pose {
    const { event, emerges } = cue;
    const share = progress(cue, now);
    const mode = event.name === "moved" ? event.subject : 0;
    const to = this.over(event.at, mode);
    if (event.name === "fell") return raised(to, -HOVER * share);
    const start = emerges ? (this.colony.view.get("piece", emerges.other) ?? event).at : event.from;
    const from = this.over(start, mode);
    const arc = hexDistance(start, event.at) > 1 ? Math.sin(share * Math.PI) * JUMP_HEIGHT : 0;
    const spot = raised(between(from, to, share), arc);
    return { ...spot, heading: headingOf(from, to), length: share > 0 ? 1.22 : 1 };
  }

  /** A unit stretches as it flies, and draws back before it strikes. */
  private travelling(cues: Cue[], now: number): Pose | undefined {
    const next = cues.find((cue) => now < cue.end && (isStep(cue) || isThrown(cue.event)));
    if (!next) return undefined;
    if (isStep(next)) return this.stepping(next, now);
    const [from, to] = [this.over(next.event.from), this.over(next.event.at)];
    const share = progress(next, now);
    const heading = headingOf(from, to);
    const thrust = share ** 2 * (3.6 * share - 2.6);
    const apart = Math.hypot(to.x - from.x, to.z - from.z);
    return { ...between(from, to, (thrust * 0.9) / apart), heading, length: 1 + thrust * 0.4 };
  }

  private resting(figure: Figure, idle: number): Pose {
    const { view } = this.colony;
    const piece = view.get("piece", figure.id);
    const workplace = piece?.errand === "work" && view.get("piece", piece.workplace);
    if (workplace) return this.circling(figure.id, workplace, idle);
    const spot = this.over(figure.at, piece?.mode);
    if (piece && !this.colony.isFighter(piece)) {
      // Workers share tiles, with each other and with buildings, so each keeps to a corner.
      const angle = hexNoise([figure.id, 0], 0) * 2 * Math.PI;
      spot.x += Math.cos(angle) * 0.6;
      spot.z += Math.sin(angle) * 0.6;
      spot.y += 0.35;
    }
    const company = this.companyOf(figure, idle);
    if (piece && company.length > 1) {
      const angle =
        (company.findIndex(({ id }) => id === piece.id) / company.length + 0.25) * 2 * Math.PI;
      const reach = Math.min(0.95, 0.3 + company.length * 0.09);
      spot.x += Math.cos(angle) * reach;
      spot.z += Math.sin(angle) * reach;
    }
    return { ...spot, heading: figure.facing * SIXTH };
  }

  /** The racers or birds on a unit's tile, which stand in a ring. They are sorted once a frame. */
  private companyOf({ kind, at }: Figure, idle: number): Piece[] {
    const { view, catalogue } = this.colony;
    const { slight, worker } = catalogue.at("pieces", kind);
    if (!slight || worker) return [];
    if (this.companies.idle !== idle || this.companies.game !== view.game) {
      const byTile = new Map<string, Piece[]>();
      for (const piece of view.all("piece")) {
        const key = `${piece.kind} ${piece.at}`;
        byTile.set(key, [...(byTile.get(key) ?? []), piece]);
      }
      this.companies = { idle, game: view.game, byTile };
    }
    return this.companies.byTile.get(`${kind} ${at}`) ?? [];
  }

  private circling(id: number, workplace: Piece, idle: number): Pose {
    const { flight = [] } = this.colony.catalogue.kindOf(workplace);
    const points = (flight.length > 1 ? flight : DIRECTIONS).map((offset) => {
      const tile = hexAdd(workplace.at, hexRotate(offset, workplace.facing));
      return new Vector3().copy(raised(groundAt(this.colony, tile), FLIGHT_HEIGHT));
    });
    const curve = new CatmullRomCurve3(points, true);
    const share = idle / (FLIGHT_MS_PER_TILE * points.length) + hexNoise([id, 0], 1);
    const [here, ahead] = [curve.getPoint(share % 1), curve.getPoint((share + 0.01) % 1)];
    return { x: here.x, y: here.y, z: here.z, heading: headingOf(here, ahead) };
  }
}

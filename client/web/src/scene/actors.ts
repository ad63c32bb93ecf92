/** The pieces, where the timeline says that they seem to be. */

import { CatmullRomCurve3, Color, Vector3 } from "three";
import { type Entry, shapeOf, teamColor } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { DIRECTIONS, hexAdd, hexEqual, hexNoise, hexRotate } from "../game/hex";
import type { Hex, Piece } from "../generated/schema";
import { Batches, type Pose, SOLID } from "./batches";
import { annexOf, bodyOf, bridgeOf, plinthOf } from "./figures";
import { between, groundAt, raised, SIXTH, type Spot } from "./ground";
import { WINGS } from "./models/creatures";
import { SCAFFOLD } from "./models/structures";
import { buildModel, part } from "./parts";
import { type Cue, isThrown, progress, type Timeline } from "./timeline";

const HOVER = 0.55;
const TREETOPS = 1.05;
const FLIGHT_HEIGHT = 1.25;
const FLIGHT_MS_PER_TILE = 900;
const FLASH_MS = 220;
const SWELL_MS = 260;
const FLASH = new Color(3, 1.1, 0.9);

const WING_MODEL = buildModel(WINGS);
const SCAFFOLD_MODEL = buildModel(SCAFFOLD);
/** A ring in the team's colour, with a nose that shows where the unit looks. */
const BADGE = buildModel([
  part("ring", "#ffffff", [0, 3, 0], [140, 5, 140]),
  part("gem", "#ffffff", [66, 3, 0], [46, 5, 40]),
]);

/** Enough of a piece to draw it, which an event can supply for one that is not in the view. */
type Figure = Pick<Piece, "id" | "kind" | "team" | "at" | "facing">;

/** A piece as it was drawn, for the labels above it. */
export interface Drawn {
  piece: Piece;
  top: Spot;
  /** Its health, but for the blows that have yet to be shown. */
  health: number;
}

const sizeOf = (kind: Entry): number => (kind.art?.size ?? 100) / 100;
const headingOf = (from: Spot, to: Spot): number => Math.atan2(to.z - from.z, to.x - from.x);

/** From 0 to 1, as a piece grows on arrival or shrinks on leaving. */
function swell(cues: Cue[], now: number): number {
  let size = 1;
  for (const { event, start } of cues) {
    const share = Math.min(1, Math.max(0, (now - start) / SWELL_MS));
    if (event.name === "appeared") size = Math.min(size, share);
    if (event.name === "died" || event.name === "vanished") size = Math.min(size, 1 - share);
  }
  return size;
}

export class Actors extends Batches {
  drawn: Drawn[] = [];
  /** Where each unit was in the last frame, from which it eases. */
  private poses = new Map<number, Required<Omit<Pose, "scale" | "stretch">>>();

  constructor(
    private readonly colony: Colony,
    private readonly timeline: Timeline,
  ) {
    super(SOLID, "casts");
  }

  /** `ease` is the share of the way to its place that a unit goes in this frame. */
  update(now: number, ease: number): void {
    const { view } = this.colony;
    const cues = this.timeline.byPiece();
    this.drawn = [];
    this.refill(() => {
      for (const piece of view.all("piece"))
        this.draw(piece, piece, cues.get(piece.id) ?? [], now, ease);
      for (const [id, own] of cues) {
        const last = own.at(-1);
        if (!last?.event.kind || view.get("piece", id) || now > last.end + SWELL_MS) continue;
        const { kind, team, name, at, from } = last.event;
        this.draw(
          { id, kind, team, at: name === "acted" ? from : at, facing: 0 },
          undefined,
          own,
          now,
          ease,
        );
      }
    });
    for (const id of this.poses.keys()) {
      if (!view.get("piece", id) && !cues.has(id)) this.poses.delete(id);
    }
  }

  private draw(
    figure: Figure,
    piece: Piece | undefined,
    cues: Cue[],
    now: number,
    ease: number,
  ): void {
    const kind = this.colony.catalogue.at("pieces", figure.kind);
    const blows = cues.filter(({ event }) => event.name === "hurt");
    const tint = blows.some(({ start }) => now >= start && now < start + FLASH_MS)
      ? FLASH
      : undefined;
    const size = swell(cues, now);
    if (size === 0) return;
    let top: Spot;
    if (kind.class === "unit") {
      const pose = this.eased(figure.id, this.unitPose(figure, piece, cues, now), ease);
      top = this.drawUnit(figure, kind, { ...pose, scale: size * sizeOf(kind) }, now, tint);
      if (!piece || this.colony.isFighter(piece)) {
        const y = groundAt(this.colony, figure.at).y;
        this.put(BADGE, { ...pose, y, scale: size }, new Color(teamColor(figure.team)));
      }
    } else {
      top = this.drawStructure(figure, kind, size, !!piece?.site, tint);
    }
    const unshown = blows.reduce((sum, cue) => sum + (now < cue.start ? cue.event.amount : 0), 0);
    if (piece) this.drawn.push({ piece, top, health: piece.health + unshown });
  }

  private drawUnit(figure: Figure, kind: Entry, pose: Pose, now: number, tint?: Color): Spot {
    const { scale = 1 } = pose;
    const bobbed = { ...pose, y: pose.y + Math.sin(now / 320 + figure.id) * 0.05 };
    this.put(bodyOf(kind, figure.team), bobbed, tint);
    this.put(WING_MODEL, {
      ...bobbed,
      stretch: scale * (1 + Math.sin(now / 22 + figure.id) * 0.22),
    });
    return raised(pose, 0.5 + scale * 0.6);
  }

  private drawStructure(
    figure: Figure,
    kind: Entry,
    size: number,
    site: boolean,
    tint?: Color,
  ): Spot {
    const scale = size * sizeOf(kind);
    const building = kind.class === "building";
    const tiles = shapeOf(kind).map((offset) =>
      hexAdd(figure.at, hexRotate(offset, figure.facing)),
    );
    tiles.forEach((tile, index) => {
      const ground = groundAt(this.colony, tile);
      if (building) this.drawPlinth(kind, figure.team, tile, tiles);
      if (site) this.put(SCAFFOLD_MODEL, ground);
      const model = index === 0 ? bodyOf(kind, figure.team) : annexOf(kind, figure.team);
      // Buildings keep their doors to the south, however their shape is turned.
      const heading = building ? 0 : figure.facing * SIXTH;
      this.put(
        model,
        { ...raised(ground, building ? 0.06 : 0), heading, scale: site ? scale * 0.55 : scale },
        tint,
      );
    });
    return raised(groundAt(this.colony, figure.at), building ? 1.6 : 1);
  }

  /** Bridges join the tiles of one building, which sets it apart from its neighbours. */
  private drawPlinth(kind: Entry, team: number, tile: Hex, tiles: Hex[]): void {
    const ground = groundAt(this.colony, tile);
    this.put(plinthOf(kind, team), ground);
    for (const [direction, step] of DIRECTIONS.entries()) {
      if (!tiles.some((other) => hexEqual(other, hexAdd(tile, step)))) continue;
      this.put(bridgeOf(kind, team), { ...ground, heading: direction * SIXTH });
    }
  }

  private unitPose(figure: Figure, piece: Piece | undefined, cues: Cue[], now: number): Pose {
    const { view, catalogue } = this.colony;
    const wooded = (tile: Hex): boolean =>
      !!catalogue.at("terrains", view.tile("terrain", tile)).opaque;
    const ground = (tile: Hex): Spot =>
      raised(groundAt(this.colony, tile), wooded(tile) ? TREETOPS : HOVER);
    const next = cues.find(
      ({ event, end }) => now < end && (event.name === "moved" || isThrown(event)),
    );
    if (next) {
      const [from, to] = [ground(next.event.from), ground(next.event.at)];
      const share = progress(next, now);
      const lunge =
        (Math.sin(share * Math.PI) * 0.6) / (Math.hypot(to.x - from.x, to.z - from.z) || 1);
      return {
        ...between(from, to, next.event.name === "moved" ? share : lunge),
        heading: headingOf(from, to),
      };
    }
    const workplace = piece?.errand === "work" && view.get("piece", piece.workplace);
    if (workplace) return this.flightPose(figure.id, workplace, now);
    const spot = ground(figure.at);
    if (piece && !this.colony.isFighter(piece)) {
      // Workers share tiles, with each other and with buildings, so each keeps to a corner.
      const angle = hexNoise([figure.id, 0], 0) * 2 * Math.PI;
      spot.x += Math.cos(angle) * 0.6;
      spot.z += Math.sin(angle) * 0.6;
      spot.y += 0.35;
    }
    return { ...spot, heading: figure.facing * SIXTH };
  }

  private flightPose(id: number, workplace: Piece, now: number): Pose {
    const { flight = [] } = this.colony.catalogue.kindOf(workplace);
    const points = (flight.length > 1 ? flight : DIRECTIONS).map((offset) => {
      const tile = hexAdd(workplace.at, hexRotate(offset, workplace.facing));
      return new Vector3().copy(raised(groundAt(this.colony, tile), FLIGHT_HEIGHT));
    });
    const curve = new CatmullRomCurve3(points, true);
    const share = now / (FLIGHT_MS_PER_TILE * points.length) + hexNoise([id, 0], 1);
    const [here, ahead] = [curve.getPoint(share % 1), curve.getPoint((share + 0.01) % 1)];
    return { x: here.x, y: here.y, z: here.z, heading: headingOf(here, ahead) };
  }

  private eased(id: number, goal: Pose, ease: number): Pose {
    const { heading = 0 } = goal;
    const last = this.poses.get(id) ?? { ...goal, heading };
    const turn = Math.atan2(Math.sin(heading - last.heading), Math.cos(heading - last.heading));
    const pose = { ...between(last, goal, ease), heading: last.heading + turn * ease };
    this.poses.set(id, pose);
    return pose;
  }
}

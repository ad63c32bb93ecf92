/** The pieces, with their outlines and what lies on the ground under them. */

import { type BufferGeometry, Group } from "three";
import { colorOf, type Entry, teamColor } from "../game/catalogue";
import type { Colony } from "../game/colony";
import type { Controller } from "../game/controller";
import { hexEqual } from "../game/hex";
import { signals } from "../game/palette";
import { type Piece, TEAM_NEUTRAL } from "../generated/schema";
import { Batches, type Pose, refillAll, WHITE } from "./batches";
import { annexOf, bodyOf, sizeOf, wingsOf } from "./figures";
import { portalSpot } from "./gadgets";
import { groundAt, raised, SIXTH, type Spot } from "./ground";
import { Markers, paintOf, sidesOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import { SCAFFOLD } from "./models/structures";
import { type Bearing, bearingOf, bent, DISSOLVE_MS, type Figure, Flights } from "./motion";
import { buildModel } from "./parts";
import type { Rig } from "./rig";
import type { Cue, Timeline } from "./timeline";

/** In pixels. */
const OUTLINE = 1.75;
const OUTER_OUTLINE = 5;
const STUDY = "#9fd4ff";
const SHINE = "#ffd83d";
const SHADE = "#1d1a10";

const SCAFFOLD_MODEL = buildModel(SCAFFOLD);

/** A piece as it was drawn, for the labels above it. */
export interface Drawn {
  piece: Piece;
  top: Spot;
  /** Its health, but for the blows that have yet to be shown. */
  health: number;
}

/** The clocks of one frame, as Flights.poseOf takes them. */
export interface Moment {
  now: number;
  idle: number;
  ease: number;
}

type Outline = [color: string, pixels: number];

export class Actors extends Group {
  drawn: Drawn[] = [];
  readonly flights: Flights;
  private readonly colony: Colony;
  private readonly decals: Markers;
  private readonly badges: Markers;
  private readonly structureOutlines: Batches;
  private readonly structures: Batches;
  private readonly unitOutlines: Batches;
  private readonly units: Batches;
  private readonly wings: Batches;
  private moment: Moment = { now: 0, idle: 0, ease: 1 };
  /** The buildings in which something is being researched. */
  private studying = new Set<number>();
  private fighters: Spot[] = [];
  /** As each piece last stood, since its events do not say. */
  private readonly facings = new Map<number, number>();

  constructor(
    private readonly controller: Controller,
    private readonly timeline: Timeline,
    private readonly rig: Rig,
    private readonly materials: Materials,
  ) {
    super();
    const { decal, marker, outline, figure, glass } = materials;
    this.colony = controller.colony;
    this.flights = new Flights(this.colony);
    this.decals = new Markers(decal, { order: ORDER.decals });
    this.badges = new Markers(marker, { order: ORDER.badges });
    this.structureOutlines = new Batches(outline, { order: ORDER.structureOutlines });
    this.structures = new Batches(figure, { order: ORDER.structures, casts: true });
    this.unitOutlines = new Batches(outline, { order: ORDER.unitOutlines });
    this.units = new Batches(figure, { order: ORDER.units, casts: true });
    this.wings = new Batches(glass);
    this.add(this.decals, this.badges, this.structureOutlines, this.structures);
    this.add(this.unitOutlines, this.units, this.wings);
  }

  update(moment: Moment): void {
    const { view } = this.colony;
    const cues = this.timeline.byPiece();
    const topics = view.all("task").filter(({ type }) => type === "research");
    this.moment = moment;
    this.studying = new Set(topics.map(({ piece }) => piece));
    this.drawn = [];
    this.fighters = [];
    refillAll(this.children as Batches[], () => {
      for (const piece of view.all("piece")) this.draw(piece, piece, cues.get(piece.id) ?? []);
      for (const [id, own] of cues) if (!view.get("piece", id)) this.drawDeparted(id, own);
    });
    for (const id of this.facings.keys()) {
      if (view.get("piece", id) || cues.has(id)) continue;
      this.facings.delete(id);
      this.flights.forget(id);
    }
    for (const [i, presser] of this.materials.uniforms.pressers.value.entries()) {
      const spot = this.fighters[i];
      presser.set(spot?.x ?? 0, spot ? 1 : 0, spot?.z ?? 0);
    }
  }

  /** A piece that has died or left the view is drawn until its cues have been played. */
  private drawDeparted(id: number, cues: Cue[]): void {
    const last = cues.at(-1);
    if (!last?.event.kind) return;
    const { kind, team, name, at, from } = last.event;
    const leaving = name === "died" || name === "vanished";
    if (this.moment.now > last.end + (leaving ? DISSOLVE_MS : 0)) return;
    const facing = this.facings.get(id) ?? 0;
    this.draw({ id, kind, team, at: name === "acted" ? from : at, facing }, undefined, cues);
  }

  private draw(figure: Figure, piece: Piece | undefined, cues: Cue[]): void {
    const { now, idle, ease } = this.moment;
    const kind = this.colony.catalogue.at("pieces", figure.kind);
    const bearing = bearingOf(cues, now, piece?.growth);
    const flight = kind.class === "unit" && this.flights.poseOf(figure, cues, now, idle, ease);
    this.facings.set(figure.id, figure.facing);
    if (bearing.size < 0.01 || !this.rig.shows(flight || groundAt(this.colony, figure.at))) return;
    const outlines = bearing.dissolved > 0 ? [] : this.outlinesOf(figure, kind, piece);
    const stand = kind.portal ? portalSpot(this.colony, figure) : this.flights.draggedTo(cues, now);
    const carrier = kind.art?.shines && this.flights.spotOf(piece?.carrier ?? 0);
    if (carrier) {
      const pose = { ...raised(carrier, -0.15), z: carrier.z + 0.6, scale: sizeOf(kind) * 0.9 };
      this.units.put(bodyOf(kind, figure.team), pose, WHITE);
      outline(this.unitOutlines, bodyOf(kind, figure.team), pose, outlines);
      return;
    }
    const top = flight
      ? this.drawUnit(figure, kind, flight, bearing, outlines)
      : this.drawStructure(figure, kind, !!piece?.site, bearing, outlines, stand);
    const unshown = cues
      .filter(({ event, start }) => event.name === "hurt" && now < start)
      .reduce((sum, { event }) => sum + event.amount, 0);
    if (piece) this.drawn.push({ piece, top, health: piece.health + unshown });
  }

  /** The widest first: the selection or else a status, and then friend or foe. */
  private outlinesOf({ team }: Figure, kind: Entry, piece: Piece | undefined): Outline[] {
    const { friend, foe, selected } = signals();
    const isFoe = team !== this.colony.seating.team && team !== TEAM_NEUTRAL;
    const fights = kind.class === "unit" && !kind.worker && team !== TEAM_NEUTRAL;
    const status = piece?.status.find(Boolean);
    const outlines: Outline[] = [];
    if (piece && piece === this.controller.selected) outlines.push([selected, OUTER_OUTLINE]);
    else if (status)
      outlines.push([colorOf(this.colony.catalogue.at("modifiers", status)), OUTER_OUTLINE]);
    if (kind.art?.shines) outlines.push([SHINE, OUTER_OUTLINE / 2]);
    if (isFoe || fights || this.rig.inOverview) outlines.push([isFoe ? foe : friend, OUTLINE]);
    return outlines;
  }

  private drawUnit(
    { id, team, at }: Figure,
    kind: Entry,
    flight: Pose,
    { size, squash, flash, dissolved }: Bearing,
    outlines: Outline[],
  ): Spot {
    const { idle } = this.moment;
    const scale = size * sizeOf(kind) * (flight.scale ?? 1);
    const { grounded, wings, stature } = kind.art ?? {};
    const y = flight.y + (grounded ? 0 : Math.sin(idle / 320 + id) * 0.05) - dissolved * 0.4;
    const pose = bent({ ...flight, y }, scale, squash);
    const body = bodyOf(kind, team);
    this.units.put(body, pose, WHITE, [dissolved, flash * 0.8]);
    outline(this.unitOutlines, body, pose, outlines);
    if (dissolved === 0 && wings === "feathers") {
      const height = scale * (1 + Math.sin(idle / 110 + id) * 0.9);
      this.units.put(wingsOf(kind), { ...pose, height }, WHITE);
    } else if (dissolved === 0 && wings !== "none") {
      const height = scale * (1 + Math.sin(idle / 21 + id) * 0.3);
      this.wings.put(wingsOf(kind), { ...pose, height }, WHITE, [0.72]);
    }
    const below = { ...flight, y: groundAt(this.colony, at).y, length: undefined };
    const fade = 1 - dissolved;
    if (!kind.worker) {
      this.fighters.push(below);
      this.decals.sign({ ...below, scale }, { shape: "HAZE", color: SHADE, wash: 0.3 * fade });
    }
    if (!kind.worker && team !== TEAM_NEUTRAL) {
      this.badges.sign(
        { ...below, scale: size * 1.08 * (flight.scale ?? 1) },
        { shape: "BADGE", color: teamColor(team), line: fade },
      );
    }
    return raised(flight, stature ? (scale * stature) / 100 : 0.5 + scale * 0.6);
  }

  private drawStructure(
    figure: Figure,
    kind: Entry,
    site: boolean,
    { size, squash, flash, dissolved }: Bearing,
    outlines: Outline[],
    /** Where it is, if not in the middle of its tile. */
    stand?: Spot,
  ): Spot {
    const building = kind.class === "building";
    const tiles = this.colony.catalogue.tilesOf(figure);
    const scale = size * sizeOf(kind) * (site ? 0.55 : 1);
    const study = this.studying.has(figure.id) ? 0.75 + Math.sin(this.moment.idle / 380) / 4 : 0;
    const [tint, glow] = flash > 0 ? [WHITE, flash * 0.7] : [paintOf(STUDY), study * 0.3];
    for (const [index, tile] of tiles.entries()) {
      const ground = stand ?? groundAt(this.colony, tile);
      // One rim goes round all the tiles of a building, which sets it apart from its neighbours.
      const sides = sidesOf(tile, (next) => !tiles.some((own) => hexEqual(own, next)));
      const fade = 1 - dissolved;
      if (building) {
        const region = { shape: "REGION", sides } as const;
        this.decals.sign(ground, { ...region, color: colorOf(kind), wash: 0.2 * fade, line: 0 });
        this.decals.sign(ground, { ...region, color: teamColor(figure.team), line: 0.85 * fade });
      }
      if (study)
        this.decals.sign({ ...ground, scale: 1.9 }, { shape: "HAZE", color: STUDY, wash: study });
      if (site) this.structures.put(SCAFFOLD_MODEL, ground);
      const model = index === 0 ? bodyOf(kind, figure.team) : annexOf(kind, figure.team);
      // Buildings keep their doors to the south, however their shape is turned.
      const heading = building ? 0 : figure.facing * SIXTH;
      const pose = bent({ ...ground, heading }, scale, squash + dissolved ** 2 * 0.3);
      this.structures.put(model, pose, tint, [dissolved, glow]);
      outline(this.structureOutlines, model, pose, outlines);
    }
    return raised(groundAt(this.colony, figure.at), building ? 1.6 : 1);
  }
}

function outline(into: Batches, model: BufferGeometry, pose: Pose, outlines: Outline[]): void {
  for (const [color, pixels] of outlines) into.put(model, pose, paintOf(color), [pixels]);
}

/** Ropes, beams, exhaust and wakes, and the glow and the thread of a pair of portals. */

import { Group } from "three";
import { colorOf, type Entry } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { DIRECTIONS, hexAdd } from "../game/hex";
import type { GameEvent } from "../game/view";
import type { Hex, Piece } from "../generated/schema";
import { Batches, refillAll } from "./batches";
import { between, groundAt, headingOf, raised, SIXTH, type Spot } from "./ground";
import { Markers, paintOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import type { Flights } from "./motion";
import { buildModel, part } from "./parts";
import { type Cue, isThrown, progress } from "./timeline";

const HAND_HEIGHT = 0.6;
const BEAM_FADE_MS = 350;
const WAKE_SPARKS = 7;
const THREAD_SPARKS_A_UNIT = 0.9;
const THREAD_MS = 900;
/** One unit long, along x. */
const STRAND = buildModel([part("box", "#ffffff", [50, -5, 0], [100, 10, 10])]);
const SPARK = buildModel([part("gem", "#ffffff", [0, 0, 0], [20, 20, 20])]);
/** As figure.glsl reads them. */
const GLOWING = [0, 0.85];
const DULL = [0, 0];

const mouthOf = ({ at, facing }: Pick<Piece, "at" | "facing">): Hex =>
  hexAdd(at, DIRECTIONS[facing] ?? [0, 0]);

/** A portal stands at the foot of its wall, on the side that it faces. */
export function portalSpot(colony: Colony, portal: Pick<Piece, "at" | "facing">): Spot {
  const mouth = groundAt(colony, mouthOf(portal));
  return { ...between(groundAt(colony, portal.at), mouth, 0.58), y: mouth.y };
}

export class Gadgets extends Group {
  private readonly solids: Batches;
  private readonly glows: Markers;

  constructor(
    private readonly colony: Colony,
    private readonly flights: Flights,
    { figure, marker }: Materials,
  ) {
    super();
    this.solids = new Batches(figure, { order: ORDER.units });
    this.glows = new Markers(marker, { order: ORDER.badges });
    this.add(this.solids, this.glows);
  }

  /** `now` is on the timeline's clock, and `idle` on that of the wings. */
  update(cues: Cue[], now: number, idle: number): void {
    refillAll([this.solids, this.glows], () => {
      this.drawPortals(idle);
      for (const cue of cues) {
        if (now < cue.start) continue;
        if (isThrown(cue.event)) this.drawCast(cue, now);
        else if (cue.event.name === "moved" && now < cue.end) this.drawStep(cue, now);
      }
    });
  }

  private drawPortals(idle: number): void {
    const { colony } = this;
    const waiting = new Map<string, Piece>();
    for (const portal of colony.view.all("piece")) {
      const kind = colony.catalogue.kindOf(portal);
      if (!kind.portal) continue;
      const [color, mouth] = [colorOf(kind), groundAt(colony, mouthOf(portal))];
      this.glows.sign({ ...mouth, scale: 1.3 }, { shape: "HAZE", color, wash: 0.55 });
      const heading = (portal.facing + 3) * SIXTH;
      this.glows.sign({ ...mouth, heading, scale: 0.7 }, { shape: "CHEVRON", color });
      const pair = String([portal.kind, portal.team, portal.seat]);
      const twin = waiting.get(pair);
      if (twin) this.drawThread(portalSpot(colony, portal), portalSpot(colony, twin), color, idle);
      waiting.set(pair, portal);
    }
  }

  private drawThread(from: Spot, to: Spot, color: string, idle: number): void {
    const apart = Math.hypot(to.x - from.x, to.z - from.z);
    const count = Math.min(60, Math.ceil(apart * THREAD_SPARKS_A_UNIT) + 2);
    for (let i = 0; i < count; i++) {
      const share = (i + ((idle / THREAD_MS) % 1)) / count;
      const lift = 1.1 + Math.sin(share * Math.PI) * Math.min(2.5, apart * 0.18);
      const spot = raised(between(from, to, share), lift);
      this.solids.put(SPARK, { ...spot, scale: 1.1 }, paintOf(color), GLOWING);
    }
  }

  private hand(tile: Hex): Spot {
    return raised(groundAt(this.colony, tile), HAND_HEIGHT);
  }

  private actionOf({ subject }: GameEvent): Entry {
    return this.colony.catalogue.at("actions", subject);
  }

  /** In short lengths, since a model can only be turned about the vertical. */
  private drawStrand(from: Spot, to: Spot, action: Entry, girth: number): void {
    const apart = Math.hypot(to.x - from.x, to.z - from.z);
    const count = 1 + Math.ceil(Math.abs(to.y - from.y) * 20);
    const trait = action.art?.shot === "beam" ? GLOWING : DULL;
    const shape = { heading: headingOf(from, to), scale: girth, length: apart / count };
    for (let i = 0; i < count && apart > 0.01; i++) {
      const pose = { ...between(from, to, i / count), ...shape };
      this.solids.put(STRAND, pose, paintOf(action.art?.accent ?? colorOf(action)), trait);
    }
  }

  /** A rope or a beam on its way out, with the stretches before the portals that it has passed. */
  private drawCast(cue: Cue, now: number): void {
    const action = this.actionOf(cue.event);
    const shot = action.art?.shot;
    const fade = shot === "beam" ? 1 - Math.max(0, now - cue.end) / BEAM_FADE_MS : 1;
    if (shot === "beam" ? fade <= 0 : shot !== "rope" || now >= cue.end) return;
    const girth = shot === "beam" ? 2.2 * fade : 1;
    for (const { from, at } of cue.flight.slice(0, cue.flight.indexOf(cue.event)))
      this.drawStrand(this.hand(from), this.hand(at), action, girth);
    const from = this.hand(cue.event.from);
    const tip = between(from, this.hand(cue.event.at), progress(cue, now));
    this.drawStrand(from, tip, action, girth);
    this.solids.put(SPARK, { ...tip, scale: 1.8 * fade }, paintOf(colorOf(action)), GLOWING);
  }

  private drawStep(cue: Cue, now: number): void {
    const { event, flight } = cue;
    const [from, to] = [this.hand(event.from), this.hand(event.at)];
    const spot = this.flights.spotOf(event.piece) ?? between(from, to, progress(cue, now));
    const [cause] = flight;
    const action = cause && this.actionOf(cause);
    const mode = this.colony.catalogue.at("modes", event.subject);
    if (action?.art?.shot === "rope" && mode.aloft) this.drawRope(cue, spot, action);
    else if (cue.emerges) return;
    else if (action?.art?.shot === "jet" && cause?.piece === event.piece)
      this.drawWake(spot, headingOf(from, to), colorOf(action), 2.4);
    else if (event.subject) this.drawWake(spot, headingOf(from, to), colorOf(mode), 1);
  }

  /** From the piece to the end that it is drawn towards, through the portals still to come. */
  private drawRope({ event, flight, passed }: Cue, spot: Spot, action: Entry): void {
    const stretches = flight.map(({ from, at }): [Spot, Spot] => [this.hand(from), this.hand(at)]);
    const reeled = flight[0]?.piece !== event.piece;
    const ahead = reeled ? stretches.map(([from, to]) => [to, from]).reverse() : stretches;
    for (const [i, [from = spot, to = spot]] of ahead.slice(passed).entries())
      this.drawStrand(i === 0 ? spot : from, to, action, 1);
  }

  private drawWake(spot: Spot, heading: number, color: string, size: number): void {
    for (let i = 1; i <= WAKE_SPARKS; i++) {
      const [back, sway] = [size * (0.3 + i * 0.16), (i % 2 ? 0.03 : -0.03) * i];
      const x = spot.x - Math.cos(heading) * back - Math.sin(heading) * sway;
      const z = spot.z - Math.sin(heading) * back + Math.cos(heading) * sway;
      const scale = size * (1 - i / (WAKE_SPARKS + 2));
      this.solids.put(SPARK, { x, y: spot.y, z, heading, scale }, paintOf(color), GLOWING);
    }
  }
}

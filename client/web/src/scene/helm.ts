/** Steers the camera: by the player's keys and gestures, and after what is worth watching. */

import type { Controller } from "../game/controller";
import { hexCentre, ORIGIN } from "../game/hex";
import type { Binding } from "../game/keys";
import { driftOf } from "../game/race";
import { settings } from "../game/settings";
import type { GameEvent } from "../game/view";
import type { Hex } from "../generated/schema";
import { groundAt, SIXTH, type Spot } from "./ground";
import { type Pixel, type Rig, USUAL_DISTANCE } from "./rig";

/** In the camera's distances. */
const PAN_PER_SECOND = 0.6;
const FOLLOW_SLACK = 0.1;
const ROOM_DISTANCE = 40;
/** A narrow window may cut off a hub's beaches, so that its stations stay large. */
const HUB_ASPECT = 0.66;
const DISTANCE_PER_GAP = 3;
const TOWARDS_FOE = 0.35;
const FARTHEST_OPENING = 70;
const ZOOM_STEP = 1.25;
const EDGE_PIXELS = 8;
/** A cursor that is only leaving the window must not move the map. */
const EDGE_DELAY_MS = 150;

const speed = (name: "panSpeed" | "turnSpeed" | "zoomSpeed"): number => settings.get(name) / 100;

export class Helm {
  /** The piece that the camera keeps near, until the player moves the map. */
  private followed = 0;
  private edge = { right: 0, down: 0, since: 0 };

  constructor(
    private readonly controller: Controller,
    private readonly rig: Rig,
    private readonly held: ReadonlySet<Binding>,
  ) {}

  readonly keys: Partial<Record<Binding, () => void>> = {
    turnLeft: () => this.rig.turn(SIXTH * speed("turnSpeed")),
    turnRight: () => this.rig.turn(-SIXTH * speed("turnSpeed")),
    zoomIn: () => this.wheel(1 / ZOOM_STEP),
    zoomOut: () => this.wheel(ZOOM_STEP),
    overview: () => this.rig.toggleOverview(),
    home: () => {
      this.letGo();
      this.rig.visit(hexCentre(this.controller.colony.seat.home));
    },
  };

  /** A puzzle's room, or a hub's island, lies at the centre of the map, and is seen whole. */
  frameRoom(): void {
    const { view, scenario } = this.controller.colony;
    if (!view.game.room && scenario.role !== "hub") return;
    const { x, z } = hexCentre([Math.floor(view.width / 2), Math.floor(view.height / 2)]);
    this.rig.frame({ x, z }, ROOM_DISTANCE, view.game.room ? undefined : HUB_ASPECT);
  }

  /** A match opens on the seat's home, and on the nearest foe if one is in sight from the start. */
  frameOpening(): void {
    const { seat, view, foesInSight } = this.controller.colony;
    const home = hexCentre(seat.home);
    const gap = ({ x, z }: typeof home): number => Math.hypot(x - home.x, z - home.z);
    const [foe] = foesInSight.map(({ at }) => hexCentre(at)).sort((a, b) => gap(a) - gap(b));
    const distance = foe ? gap(foe) * DISTANCE_PER_GAP : 0;
    if (foe && view.game.turn === 1 && distance > USUAL_DISTANCE / 2 && distance < FARTHEST_OPENING)
      this.rig.frame(
        { x: home.x + (foe.x - home.x) * TOWARDS_FOE, z: home.z + (foe.z - home.z) * TOWARDS_FOE },
        Math.max(USUAL_DISTANCE, distance),
      );
    else this.rig.lookAt(home);
    this.frameRoom();
  }

  letGo(): void {
    this.followed = 0;
  }

  swing(radians: number): void {
    this.rig.turn(radians * speed("turnSpeed"));
  }

  wheel(factor: number, at?: Pixel): void {
    this.rig.zoom(factor ** speed("zoomSpeed"), this.followed ? undefined : at);
  }

  /** Takes where the mouse is over the board, and returns whether that is at an edge. */
  nearEdge(at: Pixel | undefined): boolean {
    const side = (along: number, size: number): number =>
      Number(along >= size - EDGE_PIXELS) - Number(along < EDGE_PIXELS);
    const wanted = at && settings.get("edgePan");
    const [right, down] = wanted ? [side(at.x, innerWidth), side(at.y, innerHeight)] : [0, 0];
    const since = this.edge.right || this.edge.down ? this.edge.since : performance.now();
    this.edge = { right, down, since };
    return !!(right || down);
  }

  /** Brings a tile into view, if it is not. */
  show(tile: Hex): void {
    const spot = groundAt(this.controller.colony, tile);
    this.letGo();
    if (this.rig.inOverview || !this.rig.showsWell(spot)) this.rig.visit(spot);
  }

  /** Turns to a round's blows if none is in view, or else follows the selected unit as it moves. */
  watch(events: GameEvent[]): void {
    const { colony, selected } = this.controller;
    if (events.some(({ name }) => name === "room_entered")) this.frameRoom();
    if (!settings.get("follow") || this.rig.inOverview || colony.view.game.room) return;
    const round = events.some(({ name }) => name === "turn_began");
    const blows = events
      .filter(({ name }) => round && (name === "hurt" || name === "missed"))
      .map(({ at }) => groundAt(colony, at));
    const moves = events.some(({ name, piece }) => name === "moved" && piece === selected?.id);
    if (blows[0]) {
      this.letGo();
      if (!blows.some((spot) => this.rig.showsWell(spot))) this.rig.lookAt(blows[0]);
    } else if (moves && selected && colony.isFighter(selected)) this.followed = selected.id;
  }

  /** Takes where each piece seems to be. Returns whether it wants another frame. */
  update(seconds: number, spotOf: (piece: number) => Spot | undefined): boolean {
    const { held, edge, rig } = this;
    const axis = (less: Binding, more: Binding, pushed: number): number =>
      Math.sign(Number(held.has(more)) - Number(held.has(less)) + pushed);
    const pushing = Number(performance.now() - edge.since > EDGE_DELAY_MS);
    const right = axis("panLeft", "panRight", edge.right * pushing);
    const down = axis("panUp", "panDown", edge.down * pushing);
    const stride = PAN_PER_SECOND * speed("panSpeed") * Math.min(seconds, 0.1);
    rig.pan(right * stride, down * stride);
    if (right || down || rig.inOverview || this.followed !== this.controller.selected?.id)
      this.letGo();
    const spot = spotOf(this.followed);
    // A racer needs to see where it is going.
    const { selected } = this.controller;
    const lead = hexCentre(selected ? driftOf(selected) : ORIGIN);
    if (spot) rig.tow({ ...spot, x: spot.x + lead.x, z: spot.z + lead.z }, FOLLOW_SLACK);
    return !!(right || down || edge.right || edge.down);
  }
}

/** Shots in flight, and the sparks and rings of whatever happens to a piece. */

import { Group } from "three";
import { colorOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexNoise } from "../game/hex";
import { signals } from "../game/palette";
import type { GameEvent } from "../game/view";
import type { EventName } from "../generated/schema";
import { Batches, type Pose, refillAll } from "./batches";
import { between, groundAt, headingOf, raised, type Spot } from "./ground";
import { Markers, paintOf } from "./markers";
import { type Materials, ORDER } from "./materials";
import { buildModel, part } from "./parts";
import { type Cue, isThrown, progress } from "./timeline";

const BURST_MS = 650;
const TRAIL_SPARKS = 6;
const SPARK = buildModel([part("gem", "#ffffff", [0, 0, 0], [20, 20, 20])]);
/** As figure.glsl reads it. */
const GLOWING = [0, 0.85];

interface Burst {
  sparks: number;
  /** Without one, it takes that of the event's subject. */
  color?: string;
  /** The sparks float up, and are not thrown. */
  rises?: boolean;
}

const BURSTS: Partial<Record<EventName, Burst>> = {
  conducted: { sparks: 4 },
  scooped: { sparks: 6, color: "#ffcf33", rises: true },
  hurt: { sparks: 8 },
  died: { sparks: 18, color: "#ffd35c" },
  healed: { sparks: 8, color: "#c8ffb0", rises: true },
  collided: { sparks: 6, color: "#ffffff" },
  ported: { sparks: 10, color: "#bff4ff", rises: true },
  resized: { sparks: 14, color: "#c8ffb0", rises: true },
  fell: { sparks: 10, color: "#b59a78" },
  dug: { sparks: 10 },
  crumbled: { sparks: 18, color: "#d9c08a" },
  cave_opened: { sparks: 14, color: "#fff0b8", rises: true },
  charged: { sparks: 6, color: "#6fe3ff", rises: true },
  modified: { sparks: 8, rises: true },
  boosted: { sparks: 14, color: "#ffb347" },
  put_back: { sparks: 16, color: "#c4ecf5" },
  lapped: { sparks: 22, color: "#ffffff", rises: true },
  item_found: { sparks: 10, rises: true },
  captured: { sparks: 12, color: "#cfeef7" },
  rescued: { sparks: 18, color: "#cfeef7" },
  lifted: { sparks: 10, rises: true },
  delivered: { sparks: 22, color: "#ffd35c", rises: true },
  built: { sparks: 18, color: "#fff0b8" },
  trained: { sparks: 10, color: "#fff0b8", rises: true },
  researched: { sparks: 20, color: "#a9c8ff", rises: true },
};

/** How hard an event shakes the screen, from 0 to 1. */
export function tremorOf({ catalogue, view }: Colony, event: GameEvent): number {
  if (event.name === "wave_landed" || event.name === "crumbled") return 0.8;
  if (event.name === "died")
    return catalogue.at("pieces", event.kind).class === "building" ? 1 : 0.6;
  if (event.name !== "hurt" && event.name !== "collided") return 0;
  return Math.min(0.7, 0.3 + event.amount / (view.get("piece", event.piece)?.max_health ?? 1));
}

export class Effects extends Group {
  private readonly sparks: Batches;
  private readonly rings: Markers;

  constructor(
    private readonly colony: Colony,
    { figure, marker }: Materials,
  ) {
    super();
    this.sparks = new Batches(figure, { order: ORDER.units });
    this.rings = new Markers(marker, { order: ORDER.badges });
    this.add(this.sparks, this.rings);
  }

  update(cues: Cue[], now: number): void {
    refillAll([this.sparks, this.rings], () => {
      for (const cue of cues) {
        if (now < cue.start || now > cue.end + BURST_MS) continue;
        if (now >= cue.end) this.drawAftermath(cue.event, (now - cue.end) / BURST_MS);
        else if (isThrown(cue.event) && !this.isDrawnElsewhere(cue.event))
          this.drawShot(cue.event, progress(cue, now));
      }
    });
  }

  /** gadgets.ts draws ropes, beams and exhaust. */
  private isDrawnElsewhere({ subject }: GameEvent): boolean {
    return !!this.colony.catalogue.at("actions", subject).art?.shot;
  }

  private colorOf({ section, subject }: GameEvent): string {
    return section ? colorOf(this.colony.catalogue.at(section, subject)) : "#ffffff";
  }

  private spark(pose: Pose, color: string): void {
    this.sparks.put(SPARK, pose, paintOf(color), GLOWING);
  }

  /** It flies in an arc that is higher the further it goes, with a tail. */
  private drawShot(event: GameEvent, share: number): void {
    const [from, to] = [groundAt(this.colony, event.from), groundAt(this.colony, event.at)];
    const arc = Math.hypot(to.x - from.x, to.z - from.z) * 0.14;
    const along = (way: number): Spot =>
      raised(between(from, to, way), 0.6 + Math.sin(way * Math.PI) * arc);
    const heading = headingOf(from, to);
    this.spark({ ...along(share), heading, scale: 1.2, length: 3.6 }, this.colorOf(event));
    for (let i = 1; i <= TRAIL_SPARKS && share > i * 0.06; i++) {
      const scale = 1 - i / (TRAIL_SPARKS + 1);
      this.spark({ ...along(share - i * 0.06), heading, scale }, this.colorOf(event));
    }
  }

  private drawAftermath(event: GameEvent, share: number): void {
    const ground = groundAt(this.colony, event.at);
    const burst = BURSTS[event.name];
    const color = burst?.color ?? this.colorOf(event);
    const fade = { line: 1 - share, wash: (1 - share) * 0.25 };
    if (event.name === "healed")
      this.rings.sign(ground, { shape: "PLUS", color: signals().good, ...fade });
    if (event.name === "acted" || event.name === "flew" || event.name === "built")
      this.rings.sign(
        { ...ground, scale: 0.4 + Math.sqrt(share) * 1.3 },
        { shape: "RING", color, ...fade },
      );
    if (event.name === "noise")
      this.rings.sign(
        { ...ground, scale: 0.4 + Math.sqrt(share) * event.amount * 2 },
        { shape: "RING", color, line: 1 - share },
      );
    for (let i = 0; burst && i < burst.sparks; i++) {
      const heading = (i / burst.sparks) * 2 * Math.PI;
      const [far, high] = [hexNoise(event.at, i), hexNoise(event.at, i + 50)];
      const reach = burst.rises ? 0.3 + far * 0.4 : Math.sqrt(share) * (0.6 + far);
      const lift = burst.rises ? share * (0.8 + high * 1.4) : Math.sin(share * 2.9) * high * 1.2;
      const [x, z] = [ground.x + Math.cos(heading) * reach, ground.z + Math.sin(heading) * reach];
      this.spark({ x, y: ground.y + 0.5 + lift, z, heading, scale: 1.2 * (1 - share) }, color);
    }
  }
}

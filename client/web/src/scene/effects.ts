/** Shots in flight, and the sparks of whatever happens to a piece. */

import { Color, MeshBasicMaterial } from "three";
import { colorOf } from "../game/catalogue";
import type { Colony } from "../game/colony";
import { hexNoise } from "../game/hex";
import type { EventName } from "../generated/schema";
import { Batches } from "./batches";
import { between, groundAt, raised } from "./ground";
import { buildModel, part } from "./parts";
import { type Cue, isThrown, progress, type Timeline } from "./timeline";

const BURST_MS = 550;
const SPARK = buildModel([part("gem", "#ffffff", [0, 0, 0], [22, 22, 22])]);
const SHOT = buildModel([part("gem", "#ffffff", [0, 0, 0], [80, 20, 20])]);
const WAVE = buildModel([part("ring", "#ffffff", [0, 10, 0], [200, 5, 200])]);

/** Without a colour, the sparks take that of the event's subject. */
const BURSTS: Partial<Record<EventName, { sparks: number; color?: string }>> = {
  hurt: { sparks: 7 },
  died: { sparks: 18, color: "#ffd35c" },
  healed: { sparks: 7, color: "#9af07a" },
  collided: { sparks: 6, color: "#ffffff" },
  modified: { sparks: 6 },
  built: { sparks: 18, color: "#fff0b8" },
  trained: { sparks: 10, color: "#fff0b8" },
  researched: { sparks: 18, color: "#a9c8ff" },
};

export class Effects extends Batches {
  constructor(
    private readonly colony: Colony,
    private readonly timeline: Timeline,
  ) {
    super(new MeshBasicMaterial(), "none");
  }

  update(now: number): void {
    this.refill(() => {
      for (const cue of this.timeline.cues) {
        if (now < cue.start || now > cue.end + BURST_MS) continue;
        if (cue.event.name === "acted") this.drawAction(cue, now);
        else this.drawBurst(cue, (now - cue.end) / BURST_MS);
      }
    });
  }

  private colorOf({ event }: Cue): Color {
    return new Color(
      event.section ? colorOf(this.colony.catalogue.at(event.section, event.subject)) : "#fff",
    );
  }

  private drawAction(cue: Cue, now: number): void {
    const [from, to] = [groundAt(this.colony, cue.event.from), groundAt(this.colony, cue.event.at)];
    if (now >= cue.end) {
      const share = (now - cue.end) / BURST_MS;
      if (share < 0.5) this.put(WAVE, { ...to, scale: 0.3 + share * 1.6 }, this.colorOf(cue));
    } else if (isThrown(cue.event)) {
      const share = progress(cue, now);
      const spot = raised(between(from, to, share), 0.6 + Math.sin(share * Math.PI) * 0.5);
      this.put(
        SHOT,
        { ...spot, heading: Math.atan2(to.z - from.z, to.x - from.x) },
        this.colorOf(cue),
      );
    }
  }

  private drawBurst(cue: Cue, share: number): void {
    const burst = BURSTS[cue.event.name];
    if (!burst) return;
    const { x, y, z } = groundAt(this.colony, cue.event.at);
    const color = burst.color ? new Color(burst.color) : this.colorOf(cue);
    for (let i = 0; i < burst.sparks; i++) {
      const angle = (i / burst.sparks) * 2 * Math.PI;
      const reach = share * (0.6 + hexNoise(cue.event.at, i));
      const lift = 0.6 + Math.sin(share * 2.6) * hexNoise(cue.event.at, i + 50) * 1.2;
      const spot = { x: x + Math.cos(angle) * reach, y: y + lift, z: z + Math.sin(angle) * reach };
      this.put(SPARK, { ...spot, heading: angle, scale: 1.2 * (1 - share) }, color);
    }
  }
}

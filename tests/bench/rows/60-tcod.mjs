/** Routes and sight beside libtcod's. The program takes them in turn itself. */
import { bench } from "../frame/programs.mjs";

export default {
  rounds: 5,
  trials: { both: () => bench("tcod") },
  rows: ({ both }) =>
    [
      {
        work: "A* on 256 x 256, 20% blocked, at distance 64",
        skep: both.skepRoute,
        theirs: both.tcodRoute,
        atMost: 1 / 3,
      },
      {
        work: "All-round sight at radius 8",
        skep: both.skepSight,
        theirs: both.tcodSight,
        atMost: 1,
      },
    ].map((row) => ({ ...row, unit: "µs", peer: "libtcod" })),
};

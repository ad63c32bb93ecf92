/** A map on which matter moves everywhere. The program takes one thread and two in turn itself. */
import { bench } from "../frame/programs.mjs";

export default {
  rounds: 3,
  trials: { both: () => bench("matter") },
  rows: ({ both }) => [
    {
      work: "A round of materials on 700 x 700, two threads, in wall time",
      unit: "ms",
      skep: both.twoMs,
      peer: "one thread",
      theirs: both.oneMs,
      atMost: 1 / 1.6,
    },
  ],
};

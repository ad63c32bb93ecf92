/** The island of `year` in ever more sea. If cost follows change, only generation grows. */
import { bench } from "../frame/programs.mjs";

const games = (side) => () => bench("games", `year-${side}`, 1, 4);

export default {
  rounds: 3,
  trials: { small: games(100), middling: games(316), large: games(1000) },
  rows: ({ small, middling, large }) => [
    {
      work: "A round of `year` on 1,000 x 1,000 tiles",
      unit: "ms",
      skep: large.roundMs,
      peer: "100 x 100",
      theirs: small.roundMs,
      atMost: 2,
    },
    {
      work: "Generating 1,000 x 1,000 tiles, and the first snapshot",
      unit: "ms",
      skep: large.generationMs,
      peer: "316 x 316",
      theirs: middling.generationMs,
      atMost: 12,
    },
  ],
};

/** One match gives command after command on a real server, while another's map is generated. */
import { readFileSync } from "node:fs";
import { packWith, startServer } from "../../e2e/harness/index.mjs";

const stages = JSON.parse(readFileSync(new URL("../stages.json", import.meta.url)));
const pack = packWith("scenarios/year.json", ({ scenarios }) => {
  scenarios["year-1000"] = stages.scenarios["year-1000"];
});

async function wallMs(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function trial() {
  const server = await startServer({ after() {} }, { args: ["--pack", pack] });
  const [player, creator] = [await server.login(), await server.login()];
  await player.start();
  let generationMs;
  wallMs(() => creator.start({ scenario: "year-1000" })).then((ms) => {
    generationMs = ms;
  });
  const waits = [];
  while (!generationMs) {
    const rally = { do: "rally", tile: [waits.length % 2, 0] };
    waits.push(await wallMs(() => player.command(rally)));
  }
  await server.stop();
  return { generationMs, waitMs: Math.max(...waits) };
}

export default {
  rounds: 5,
  trials: { skep: trial },
  rows: ({ skep }) => [
    {
      work: "Another match's longest wait meanwhile, in wall time",
      unit: "ms",
      skep: skep.waitMs,
      peer: "the wait for that snapshot",
      theirs: skep.generationMs,
      atMost: 1 / 10,
    },
  ],
};

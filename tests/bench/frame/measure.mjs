/**
 * A benchmark is the default export of a file in rows/:
 *
 *     rounds   how often each trial runs
 *     trials   {name: async (round) => ({figure: number})}. A trial throws if its work was wrong.
 *     rows     (medians) => [Row], where medians is {name: {figure: median}}
 *     onlyByName   true for one that takes too long to be run with the others
 *
 * A Row compares two costs, so less is always better:
 *
 *     work     what was done
 *     unit     of both figures
 *     skep     Skep's figure
 *     peer     what it is compared with, and `theirs`, that figure
 *     atMost   the target for skep / theirs
 *     table    "peers", which is the default, or "growth" for ten times the work
 */

function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** The trials take turns, so that a machine whose speed drifts slows each of them alike. */
export async function measure(benchmark, { rounds, trials, rows }) {
  const samples = mapValues(trials, () => []);
  for (let round = 0; round < rounds; round++) {
    for (const [name, trial] of Object.entries(trials)) samples[name].push(await trial(round));
  }
  const medians = mapValues(samples, (runs) =>
    mapValues(runs[0], (_, figure) => median(runs.map((run) => run[figure]))),
  );
  return rows(medians).map((row) => {
    const ratio = row.skep / row.theirs;
    if (!Number.isFinite(ratio)) throw new Error(`"${row.work}" has no ratio.`);
    return { benchmark, table: "peers", ...row, ratio, holds: ratio <= row.atMost };
  });
}

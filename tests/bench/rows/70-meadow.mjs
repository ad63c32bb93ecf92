/** `skepd meadow` and Golly step the same soup, and must end with the same population. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { programPath, scratchFolder } from "../../e2e/harness/programs.mjs";
import { timed } from "../frame/programs.mjs";

const [SIDE, GENERATIONS, RULE] = [700, 1000, "B2/S34H"];

function soup() {
  const luck = createHash("shake256", { outputLength: SIDE * SIDE }).digest();
  const cells = Array.from(luck, (byte) => (byte < 0.35 * 256 ? "o" : "b")).join("");
  const rows = cells
    .match(new RegExp(`.{${SIDE}}`, "g"))
    .map((row) => row.replace(/oo+|bb+/g, (run) => run.length + run[0]));
  const file = join(scratchFolder(), "soup.rle");
  const head = `x = ${SIDE}, y = ${SIDE}, rule = ${RULE}:T${SIDE},${SIDE}`;
  writeFileSync(file, `${head}\n${rows.join("$\n")}!\n`);
  return file;
}

const file = soup();
const populations = new Set();

async function step(command, args) {
  const { stdout, seconds } = await timed(command, [...args, file]);
  populations.add(Number(stdout.trim().split(" ").at(-1).replaceAll(",", "")));
  assert.equal(populations.size, 1, `The populations differ: ${[...populations]}`);
  return { ms: seconds * 1000 };
}

export default {
  rounds: 9,
  trials: {
    skep: () => step(programPath("skepd"), ["meadow", "--generations", GENERATIONS]),
    golly: () => step("bgolly", ["-a", "QuickLife", "-m", GENERATIONS, "-i", GENERATIONS]),
  },
  rows: ({ skep, golly }) => [
    {
      work: "1,000 generations of the meadow on a 700 x 700 torus",
      unit: "ms",
      skep: skep.ms,
      peer: "bgolly's QuickLife",
      theirs: golly.ms,
      atMost: 1 / 60,
    },
  ],
};

/** skepd meadow, against Golly's own bgolly. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { scratchFolder, skepd } from "./harness/index.mjs";

const long = Boolean(process.env.SKEP_TEST_LONG);
const GLIDER = "x = 3, y = 3, rule = B3/S23:P9,8\nbo$2bo$3o!\n";

/** A seeded pattern in which about two cells in five are alive. */
function soup(width, height, rule, comment = "") {
  const dice = createHash("shake256", { outputLength: width * height })
    .update(rule)
    .digest();
  const cells = Array.from(
    dice,
    (die, at) => `${die < 100 ? "o" : "b"}${(at + 1) % width ? "" : "$"}`,
  );
  const lines = cells.join("").replace(/.{70}/g, "$&\n");
  return `${comment}x = ${width}, y = ${height}, rule = ${rule}\n${lines}!\n`;
}

function files(text) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "in.rle"), text);
  return [join(folder, "in.rle"), join(folder, "out.rle")];
}

async function meadow(text, generations) {
  const [from, to] = files(text);
  const ending = await skepd(
    "meadow",
    from,
    "--generations",
    `${generations}`,
    "--out",
    to,
    "--json",
  );
  return { ...ending, rle: existsSync(to) ? readFileSync(to, "utf8") : undefined };
}

async function golly(text, generations) {
  const [from, to] = files(text);
  await promisify(execFile)("bgolly", [
    "-q",
    "-q",
    "-a",
    "QuickLife",
    "-m",
    `${generations}`,
    "-o",
    to,
    from,
  ]);
  return readFileSync(to, "utf8");
}

const population = (rle) =>
  [...rle.slice(rle.indexOf("\n")).matchAll(/(\d*)o/g)].reduce(
    (sum, [, run]) => sum + Number(run || 1),
    0,
  );

/** bgolly leaves out the position. The rest must be the same, byte for byte. Gives the population. */
async function assertAgrees(text, generations) {
  const [ours, theirs] = await Promise.all([meadow(text, generations), golly(text, generations)]);
  assert.equal(ours.status, 0, ours.stderr);
  assert.ok(
    ours.rle.replace(/^#CXRLE.*\n/, "") === theirs,
    `${text.slice(0, 70)} differs after ${generations}`,
  );
  assert.deepEqual(ours.json, { population: population(theirs) });
  return ours.json.population;
}

test("a 700 x 700 torus and plane give Golly's cells, by Conway's rule and hexagonal ones", async () => {
  const rules = [
    "B3/S23",
    "B2/S34H",
    "B245/S3H",
    ...(long ? ["B24/S35H", "B13/S012H", "B36/S23"] : []),
  ];
  for (const rule of rules) {
    for (const grid of ["T700,700", "P700,700"])
      assert.ok((await assertAgrees(soup(700, 700, `${rule}:${grid}`), long ? 200 : 20)) > 0);
  }
});

test("so do grids of any size, with the pattern in the middle or where the file puts it", async () => {
  const sizes = [
    [1, 1],
    [1, 5],
    [2, 2],
    [3, 17],
    [16, 16],
    [17, 33],
    [48, 15],
    [1000, 3],
  ];
  for (const [width, height] of sizes) {
    for (const rule of ["B3/S23:T", "B2/S34H:T", "B2/S23:P", "B13/S2H:P"]) {
      const patch = [Math.ceil(width / 2), Math.ceil(height / 2), `${rule}${width},${height}`];
      await assertAgrees(soup(...patch), 21);
      await assertAgrees(soup(...patch, `#CXRLE Pos=${-(width >> 1)},${-(height >> 1)}\n`), 6);
    }
  }
  await assertAgrees(GLIDER.replace("x = 3, y = 3", "x = 0, y = 0"), 18);
});

test("so do unbounded grids, and Golly's other ways to spell a rule", async () => {
  for (const rule of [
    "B3/S23",
    "B2/S34H",
    "B3/S23:T0,12",
    "B3/S23:P14,0",
    "23/36:T20",
    "S23/B3:p20,30",
    "b2s34h:t12,12",
    "/2:T15,15",
  ])
    await assertAgrees(soup(11, 10, rule), 60);
  await assertAgrees("#N Glider\n#r 23/36\nx = 3, y = 3\n.A$2.A$3A!", 8);
  await assertAgrees("x = 3, y = 3\nbo$2bo$3o!", 8);
});

test("what is written keeps its place on the grid, for skepd and for Golly", async () => {
  const halfway = (await meadow(GLIDER, 9)).rle;
  assert.equal((await meadow(halfway, 9)).rle, (await meadow(GLIDER, 18)).rle);
  assert.equal(await golly(halfway, 9), await golly(GLIDER, 18));
});

test("a file as people save it gives the same cells", async () => {
  const expected = (await meadow(GLIDER, 13)).rle;
  for (const text of [
    `\ufeff${GLIDER.replaceAll("\n", "\r\n")}`,
    GLIDER.replaceAll("\n", "\r"),
    "#C Planeur é!\n\nX=3,Y=3,RULE=b3/s23:p9,8 \n\n  bo$ 2\n\tbo$\n#C last row\n3o$!and notes\no!",
  ])
    assert.equal((await meadow(text, 13)).rle, expected);
});

test("what cannot be read is refused with its line and the cause, and nothing is written", async () => {
  const ruled = (rule) => `x = 1, y = 1, rule = ${rule}\no!`;
  for (const [text, cause] of [
    ["", /line 1: The file ends before any pattern/],
    ["#C\r\nbo$2bo$3o!", /line 2: Expected a header/],
    [GLIDER.replace("!", ""), /line 2: The file ends before the "!"/],
    [GLIDER.replace("3o", "3B"), /line 2: Expected b, o, \$, ! or a count, and not "B"/],
    [GLIDER.replace("3o", "8o"), /line 2: A live cell is outside the 9 x 8 grid/],
    [GLIDER.replace("3o", "99999999999999999999o"), /line 2: A count is over/],
    [`#CXRLE Pos=1\n${GLIDER}`, /line 1: A position looks like/],
    [ruled("WireWorld"), /"WireWorld" is not a rule/],
    [ruled("B2-a/S12"), /"B2-a\/S12" is not a rule/],
    [ruled("B03/S23"), /has B0/],
    [ruled("B27/S3H"), /six neighbours/],
    [ruled("B3/S23:K20*,20"), /torus .* or a plane .* not ":K20\*,20"/],
    [ruled("B3/S23:T30+7,20"), /not ":T30\+7,20"/],
    [ruled("B3/S23:T1001,5"), /at most 1000 x 1000/],
    [GLIDER.replace(":P9,8", ""), /outgrows the 1000 cells/],
  ]) {
    const { status, stdout, stderr, rle } = await meadow(text, 3000);
    assert.deepEqual([status, stdout, rle], [1, "", undefined], text);
    assert.match(stderr, cause);
  }
});

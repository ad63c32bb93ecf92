/** skepd import-miro. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BOARD, card, connector, packPlus, pagesOf } from "./harness/dialogue.mjs";
import { scratchFolder, skepd } from "./harness/index.mjs";

const EXPECTED = String.raw`# Imported from a Miro board.
speaker konigin: Königin
speaker old-moss: Old Moss
variable asked
variable met_moss

== well
-> part-1

= part-1
old-moss: It's deep & cold.
old-moss: Mind the \{rope}.
set met_moss = true
* How deep?
    Königin: Zwölf Flügel.
    set asked += 1
    -> part-1
* \[shouts] Hello \-> down!
    trigger Echo
    -> end
* Goodbye.
    -> end

== dialog-20
* Left
    -> part-1
* Right
    trigger turn-right
    -> part-1

= part-1
> The path ends.
-> end
`;

const file = join(scratchFolder(), "board.json");
function importBoard(board) {
  writeFileSync(file, typeof board === "string" ? board : JSON.stringify(board));
  return skepd("import-miro", file);
}

const { items, connectors } = BOARD;
const pages = [...pagesOf(items, 5), ...pagesOf(connectors, 10)];

test("the dialogue trees are kept, all else is left out, and the result passes the check", async () => {
  const { status, stdout, stderr } = await importBoard(pages);
  assert.equal(stdout, EXPECTED);
  assert.equal(status, 0);
  assert.match(stderr, /^Card 40 \("Dialog ideas"\): .* left out\.\n$/);
  const { json } = await skepd("check", packPlus({ "board.dialogue": stdout }), "--json");
  assert.deepEqual(json.faults, []);
});

test("neither the order of the items nor their wrapping makes a difference", async () => {
  const all = [...items, ...connectors];
  const shuffled = (stride) => all.map((_, at) => all[(at * stride) % all.length]);
  for (const board of [
    ...[3, 7, 31].map((stride) => ({ data: shuffled(stride) })),
    shuffled(11),
    { id: "uXjV=", type: "board", connectors, items },
    [...pages, pages[1]].reverse(),
    pages.map((page) => JSON.stringify(page)).join(""),
    JSON.stringify(pages).normalize("NFD"),
    JSON.stringify(pages, (_, value) => (typeof value === "number" ? String(value) : value)),
    pages
      .map((page) => `\ufeff${JSON.stringify(page, null, 2)}\n`.replaceAll("\n", "\r\n"))
      .join(""),
  ])
    assert.equal((await importBoard(board)).stdout, EXPECTED);
});

test("a tree may loop back to its root, and be deeper than a file may nest", async () => {
  const board = [card(1, "Option: Again"), card(2, "Dialog"), connector(1, 2), connector(2, 1)];
  for (let id = 3; id < 50; id++) board.push(card(id, `Option: ${id}`), connector(id - 1, id));
  const { stdout } = await importBoard(board);
  assert.deepEqual(stdout.match(/^== .*/gm), ["== dialog-2"]);
  assert.equal(stdout.match(/^ *\* /gm).length, 48);
  const { json } = await skepd("check", packPlus({ "board.dialogue": stdout }), "--json");
  assert.deepEqual(json.faults, []);
});

test("a fault names the card, and nothing is printed", async () => {
  const after = (title, ...more) => [card(1, "Dialog"), card(2, title), connector(1, 2), ...more];
  const fork = [card(3, "Trigger a"), card(4, "b"), connector(2, 3), connector(2, 4)];
  for (const [board, cause] of [
    [after("<p>Trigger</p>"), /Card 2 \("Trigger"\): Write "Trigger NAME"/],
    [after("Trigger happy, that one."), /Card 2 .*start it with a speaker/],
    [after("SetVariable mood"), /Card 2 .*"SetVariable NAME VALUE"/],
    [after("SetVariable mood 1.5"), /Card 2 .*whole number/],
    [after("SetVariable mood +1"), /Card 2 .*\+= 1/],
    [after("<p><br></p>"), /Card 2 .*no text/],
    [after("x".repeat(1001)), /Card 2 .*1000 bytes/],
    [after("a", connector(2, 1)), /Card 2 .*no way out/],
    [after("a", connector(2, 8)), /Card 2 .*item 8, which is not in the file/],
    [after("a", card(2, "b")), /Card 2 is in the file twice/],
    [after("a", { ...card(3, "b"), type: "CARD" }), /Item 3 has a "type" that is none of Miro's/],
    [after("a", ...fork, connector(3, 4)), /Card 3 .*no words for the player/],
    [pages.filter((_, at) => at !== 1), /A page is missing/],
    [pagesOf(items, 50), /its connectors too/],
    [{ type: "error", status: 401, message: "No authorization" }, /No authorization/],
    ["{}\n\n{", /line 3: This is not JSON/],
  ]) {
    const { status, stdout, stderr } = await importBoard(board);
    assert.match(stderr, cause);
    assert.deepEqual([status, stdout], [1, ""]);
  }
});

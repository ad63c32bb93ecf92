/** export-pack, check, the JSON Schema, and the modding guide, followed as a modder would. */
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import Ajv from "ajv";
import { hex, run, scratchFolder, simulate, skepd, startServer } from "./harness/index.mjs";

const readText = (path) => readFileSync(path, "utf8");
const readJson = (path) => JSON.parse(readText(path));

const schema = readJson(new URL("../../schema/pack.schema.json", import.meta.url));
const validate = new Ajv({ strictTypes: false }).compile(schema);

function packFiles(folder) {
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if (statSync(path).isDirectory()) return packFiles(path);
    return name.endsWith(".schema.json") || name.endsWith(".dialogue") ? [] : [path];
  });
}

function assertValidByOwnSchema(folder) {
  const paths = packFiles(folder);
  assert.ok(paths.length > 10);
  for (const path of paths) {
    const file = readJson(path);
    assert.deepEqual(readJson(join(dirname(path), file.$schema)), schema, path);
    assert.ok(validate(file), `${path}: ${JSON.stringify(validate.errors)}`);
  }
}

async function exportedPack() {
  const folder = join(scratchFolder(), "new", "mon rucher é");
  assert.equal((await skepd("export-pack", folder)).status, 0);
  return folder;
}

test("an exported pack has the standard hash, however an editor saves its files", async () => {
  const folder = await exportedPack();
  const sound = { valid: true, hash: hex((await simulate({ seed: "a" })).body.pack), faults: [] };
  const { campaigns, ...verdict } = (await skepd("check", folder, "--json")).json;
  assert.deepEqual(verdict, sound);
  assert.ok(Object.values(campaigns).every(({ complete }) => complete));

  const backwards = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  for (const path of packFiles(folder)) {
    const text = JSON.stringify(readJson(path), backwards, "\t").replace(
      /\t.*[\t ]\d+(?=,?$)/gm,
      "$&.0",
    );
    writeFileSync(path, `\ufeff${text.replaceAll("\n", "\r\n")}\r\n\r\n`);
  }
  for (const litter of ["._bees.json", "bees.json~", "notes.txt"])
    writeFileSync(join(folder, litter), "{");
  const { stdout } = await skepd("check", folder);
  assert.match(stdout, RegExp(`^(Campaign .*\n)*No faults.\nHash: ${sound.hash}\n$`));
});

test("export-pack takes an empty folder, and never one that holds anything", async () => {
  const folder = scratchFolder();
  assert.equal((await skepd("export-pack", folder)).status, 0);
  const mine = scratchFolder();
  writeFileSync(join(mine, "world.json"), "my work");
  for (const path of [mine, join(mine, "world.json")]) {
    const { status, stderr } = await skepd("export-pack", path);
    assert.equal(status, 1);
    assert.ok(stderr.includes(path), stderr);
  }
  assert.deepEqual(readdirSync(mine), ["world.json"]);
  assert.equal(readText(join(mine, "world.json")), "my work");
  assert.equal((await skepd("export-pack", "")).status, 2);
});

test("check lists every fault under its path, and --pack refuses with the same", async () => {
  const folder = await exportedPack();
  mkdirSync(join(folder, "mine"));
  writeFileSync(join(folder, "mine", "a.JSON"), '{"cards": {"x": {"action": "stng"}}}');
  writeFileSync(join(folder, "mine", "b.json"), "{\n,");
  const { status, json } = await skepd("check", folder, "--json");
  assert.deepEqual([status, json.valid, json.faults.length], [1, false, 2]);
  assert.ok(json.faults[0].startsWith(`${folder}/mine/b.json: line 2, column 1: `));
  assert.equal(
    json.faults[1],
    `${folder}/mine/a.JSON: cards.x.action: There is no action "stng". Did you mean "sting"?`,
  );
  for (const args of [["check"], ["sim", "--scenario", "year", "--seed", "a", "--pack"]]) {
    const ending = await skepd(...args, folder);
    assert.deepEqual([ending.status, ending.stdout], [1, ""]);
    assert.ok(ending.stderr.startsWith(json.faults.join("\n")), ending.stderr);
  }
});

test("check names a folder that is no pack", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "notes.txt"), "");
  for (const [path, cause] of [
    [folder, /no \.json file/],
    [join(folder, "notes.txt"), /not a folder/],
    [join(folder, "lost"), /No such file/],
  ]) {
    const { status, json } = await skepd("check", path, "--json");
    assert.equal(status, 1);
    assert.match(json.faults[0], cause);
  }
});

test("each file of the standard pack finds the schema, and is valid by it", async () => {
  assertValidByOwnSchema(fileURLToPath(new URL("../../server/content", import.meta.url)));
  assertValidByOwnSchema(await exportedPack());
});

test("the schema refuses any key of the standard pack's rules once it is misspelt", async () => {
  let tried = 0;
  const misspellEach = (file, value) => {
    for (const key of value && typeof value === "object" ? Object.keys(value) : []) {
      // An author chooses the names in these.
      if (key === "legend" || key === "triggers") {
        for (const item of Object.values(value[key] ?? {})) misspellEach(file, item);
        continue;
      }
      misspellEach(file, value[key]);
      if (Array.isArray(value)) continue;
      value[`${key}X`] = value[key];
      assert.ok(!validate(file), `${key}X passed`);
      delete value[`${key}X`];
      tried++;
    }
  };
  for (const file of packFiles(await exportedPack()).map(readJson)) {
    if (!file.art) misspellEach(file, file);
  }
  assert.ok(tried > 1000);
});

test("the schema and check agree on ranges, required keys and `like`", async () => {
  const folder = await exportedPack();
  const effect = (value) => ({ actions: { x: { effects: [value] } } });
  const cases = [
    [false, { peices: {} }],
    [false, { pieces: { x: { slihgt: true } } }],
    [false, { pieces: { x: { stats: { sped: 1 } } } }],
    [false, { pieces: { x: { stats: { speed: 101 } } } }],
    [true, { pieces: { x: { stats: { speed: 100 } } } }],
    [false, { pieces: { x: { class: "tower" } } }],
    [false, { pieces: { X: {} } }],
    [false, { pieces: { x: { triggers: { t: { on: "died" } } } } }],
    [true, { pieces: { x: { like: "darter", triggers: { "fill-quiver": { on: "died" } } } } }],
    [false, { cards: { x: { burns: true } } }],
    [true, { cards: { x: { like: "ember", burns: null } } }],
    [false, { scenarios: { x: { turns: 5, featured_seed: "s", map: { width: 9 } } } }],
    [true, { scenarios: { x: { like: "year", map: { width: 9 } } } }],
    [false, { scenarios: { x: { like: "year", waves: [{ date: 5 }] } } }],
    [true, effect({ do: "heal", amount: "1 + turn" })],
    [false, effect({ do: "heal" })],
    [false, effect({ do: "heal", amount: null })],
    [false, effect({ do: "heal", amount: 1, element: "fire" })],
    [false, effect({ do: "hael", amount: 1 })],
    [false, { tags: { x: {} }, text: { tags: { x: { nmae: "X" } } } }],
  ];
  for (const [valid, file] of cases) {
    writeFileSync(join(folder, "mod.json"), JSON.stringify(file));
    const { json } = await skepd("check", folder, "--json");
    assert.deepEqual([validate(file), json.valid], [valid, valid], JSON.stringify(file));
  }
});

test("the modding guide's unit, card and scenario are played and served", async (t) => {
  const guide = readText(new URL("../../docs/modding.md", import.meta.url));
  const cwd = scratchFolder();
  const printed = {};
  let serving;
  for (const [, path, language, block] of guide.matchAll(
    /(?:`([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```/gms,
  )) {
    if (language !== "sh") {
      writeFileSync(join(cwd, path), block);
      continue;
    }
    for (const [program, ...args] of block
      .trim()
      .split("\n")
      .map((line) => line.split(" "))) {
      if (args[0] === "serve") {
        serving = args.slice(1).map((word) => (word.startsWith("-") ? word : join(cwd, word)));
        continue;
      }
      const { status, stdout, stderr } = await run(program, args, { cwd });
      assert.equal(status, 0, stderr);
      printed[args[0]] = stdout;
    }
  }
  assertValidByOwnSchema(join(cwd, "my-pack"));
  assert.match(printed.balance, /^Won [1-9]/);
  for (const id of ["tiltyard", "lancer", "sunbeam"])
    assert.match(printed.balance, RegExp(` ${id} [1-9]`));
  assert.match(readText(join(cwd, "joust.svg")), /^<svg /);

  const server = await startServer(t, { args: serving });
  const { scenarios } = (await server.fetch("/api/scenarios")).json;
  assert.equal(scenarios.find(({ id }) => id === "joust").name, "Joust");
});

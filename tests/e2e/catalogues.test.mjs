/** Every language has every sentence of the clients and of the standard pack, and no other. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { skepd, startServer } from "./harness/index.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const LANGUAGES = readdirSync(join(ROOT, "client/text"));
const TRANSLATIONS = LANGUAGES.filter((language) => language !== "en");
/** Sections of the pack whose entries no client shows. */
const UNSEEN = [
  "dialogues",
  "signals",
  "modes",
  "tags",
  "tallies",
  "reactions",
  "stretches",
  "themes",
  "tracks",
];

const read = (path) => readFileSync(join(ROOT, path), "utf8");

function filesUnder(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
  );
}

const filesOf = (language) => readdirSync(join(ROOT, "client/text", language));
const fileOf = (language, name) => JSON.parse(read(`client/text/${language}/${name}`));
const textsOf = (language) =>
  Object.assign({}, ...filesOf(language).map((name) => fileOf(language, name)));

const formsOf = (text) => (typeof text === "string" ? [text] : Object.values(text));
const blanksOf = (form) => [...new Set(form.match(/(?<=\{)\w+(?=\})/g))].sort();
/** A plural form may spell its count out. */
const blanksBesideCount = (form) => blanksOf(form).filter((name) => name !== "count");

const ENGLISH = textsOf("en");

test("each language has the English files and keys, and each key once", () => {
  for (const language of LANGUAGES) {
    assert.deepEqual(filesOf(language), filesOf("en"), language);
    const written = [];
    for (const name of filesOf(language)) {
      const keysIn = (which) => Object.keys(fileOf(which, name)).sort();
      assert.deepEqual(keysIn(language), keysIn("en"), `${language}/${name}`);
      // Parsing would hide a key that one file has twice.
      written.push(...read(`client/text/${language}/${name}`).match(/(?<=^ {2}")[^"]+/gm));
    }
    const repeated = written.filter((key, index) => written.indexOf(key) !== index);
    assert.deepEqual(repeated, [], language);
  }
});

test("each sentence has the English placeholders, and its language's plural forms", () => {
  for (const language of LANGUAGES) {
    const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
    for (const [key, text] of Object.entries(textsOf(language))) {
      const place = `${language}: ${key}`;
      const [own, english] = [text, ENGLISH[key]].map((each) => each?.other ?? each ?? "");
      assert.deepEqual(blanksOf(own), blanksOf(english), place);
      for (const form of formsOf(text)) {
        assert.match(form, /\S/, place);
        assert.doesNotMatch(form.replace(/\{\w+\}/g, ""), /[{}]/, place);
        assert.deepEqual(blanksBesideCount(form), blanksBesideCount(english), place);
      }
      if (typeof text !== "string")
        assert.deepEqual(Object.keys(text).sort(), [...pluralCategories].sort(), place);
    }
  }
});

test("a client uses each key, in full or as one of a family such as kind.*", () => {
  const source = ["client/web/src", "client/core", "client/sdl"]
    .flatMap(filesUnder)
    .filter((path) => !path.includes("generated"))
    .map(read)
    .join("\n");
  // A family is a template in TypeScript, and a string that ends with its dot in C.
  const templates = source
    .match(/(?<=`)(?:[\w.]|\$\{[^}`]*\})+(?=`)/g)
    .map((template) => template.replace(/\$\{[^}]*\}/g, "*"));
  const prefixes = source.match(/(?<=")(?:\w+\.)+(?=")/g) ?? [];
  const families = [...templates, ...prefixes.map((prefix) => `${prefix}*`)]
    .filter((family) => family.includes("*") && /\w\.|\.\w/.test(family))
    .map((family) => RegExp(`^${family.replaceAll(".", "\\.").replaceAll("*", ".+")}$`));
  const isUsed = (key) =>
    source.includes(`"${key}"`) || families.some((family) => family.test(key));
  assert.deepEqual(
    Object.keys(ENGLISH).filter((key) => !isUsed(key)),
    [],
  );
});

test("each code and reason of the server's has a sentence, of values that it sends", () => {
  for (const [family, path] of [
    ["refusal.", "schema/errors.def"],
    ["reason.", "schema/reasons.def"],
  ]) {
    const rows = [...read(path).matchAll(/^[A-Z]+\(\w+, "(\w+)",.* "(.*)"\)$/gm)];
    const keys = Object.keys(ENGLISH).filter((key) => key.startsWith(family));
    assert.deepEqual(keys.sort(), rows.map(([, word]) => family + word).sort());
    for (const [, word, sentence] of rows) {
      for (const name of formsOf(ENGLISH[family + word]).flatMap(blanksOf))
        assert.ok(blanksOf(sentence).includes(name), `${word} has no {${name}}`);
    }
  }
});

test("the standard pack names all that is shown, in every language of the clients'", async (t) => {
  const { json } = await skepd("check", join(ROOT, "server/content"), "--json");
  assert.deepEqual([json.faults, json.untranslated], [[], undefined]);

  const ada = await (await startServer(t)).login("Ada");
  const { catalogue } = await ada.ok("catalogue");
  const nameless = Object.entries(catalogue)
    .filter(([section, entries]) => Array.isArray(entries) && !UNSEEN.includes(section))
    .flatMap(([section, entries]) =>
      entries.filter(({ name }) => !name).map(({ id }) => `${section}.${id}`),
    );
  assert.deepEqual(nameless, []);
  for (const language of TRANSLATIONS) {
    const translated = (await ada.ok("catalogue", { language })).catalogue;
    assert.notDeepEqual(translated.pieces, catalogue.pieces, `The pack lacks ${language}.`);
  }
});

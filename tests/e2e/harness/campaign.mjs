/** A small campaign for tests, and a player's way through any campaign. */
import { readFileSync } from "node:fs";
import { packPlus } from "./dialogue.mjs";
import { hex } from "./keys.mjs";

const errands = readFileSync(new URL("../errands/errands.json", import.meta.url), "utf8");
/** By the hash of their pack. */
const catalogues = {};

/** The standard pack with the campaign `camp`, whose missions are won by ending a turn. */
export function errandsPack(change = () => {}, files = {}) {
  const json = JSON.parse(errands);
  change(json);
  return packPlus({ "errands.json": JSON.stringify(json), ...files });
}

/** A player's slot, with the rows of its hub read by name. */
export class Saga {
  static async begin(client, scenario = "camp", fields = {}) {
    const saga = new Saga();
    saga.hub = (await client.ok("begin", { scenario, ...fields })).match;
    await saga.enter(client);
    return saga;
  }

  /** Joins whichever match the campaign is in now, on this connection or on another. */
  async enter(client = this.client) {
    this.client = client;
    const { match } = await client.ok("continue", { match: this.hub });
    const { pack } = await client.join(match);
    const key = hex(pack);
    catalogues[key] ??= (await client.ok("catalogue")).catalogue;
    this.catalogue = catalogues[key];
  }

  get isHome() {
    return this.client.match === this.hub;
  }

  get row() {
    return this.client.view.rows("campaign")[0];
  }

  /** A table's rows by the id of their entry in a section. */
  named(table, section) {
    const rows = this.client.view.rows(table);
    return Object.fromEntries(rows.map((row) => [this.catalogue[section][row.def - 1].id, row]));
  }

  get quests() {
    return this.named("quest", "quests");
  }

  stock(resource) {
    const { view } = this.client;
    const index = this.catalogue.resources.findIndex(({ id }) => id === resource);
    return view.slot("seat", view.rows("seat")[0], "stock", index);
  }

  async embark(quest) {
    await this.client.command({ do: "plan", quest });
    await this.client.command({ do: "embark" });
    await this.enter();
  }

  /** Plays a quest of `camp`, and comes home. It is won by `end_turn`, and lost by `resign`. */
  async play(quest, last = "end_turn") {
    await this.embark(quest);
    await this.client.command({ do: last });
    await this.enter();
  }
}

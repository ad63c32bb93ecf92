/** A small campaign for tests, and a player's way through any campaign. */
import { readFileSync } from "node:fs";
import { packPlus } from "./dialogue.mjs";

const errands = readFileSync(new URL("../errands/errands.json", import.meta.url), "utf8");

/** The standard pack with the campaign `camp`, whose missions are won by ending a turn. */
export function errandsPack(change = () => {}, files = {}) {
  const json = JSON.parse(errands);
  change(json);
  return packPlus({ "errands.json": JSON.stringify(json), ...files });
}

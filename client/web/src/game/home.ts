/** A hub's post, kitchen and altar in the view, joined to their entries in the catalogue. */

import type { Letter } from "../generated/schema";
import { numeral } from "../text/text";
import type { Entry } from "./catalogue";
import type { Colony } from "./colony";

export interface Mail {
  row: Letter;
  entry: Entry;
  paragraphs: string[];
}

export interface Cooking {
  chores: Entry[];
  /** The one in hand, and how many of its strokes are done. There is none once it is served. */
  chore?: Entry;
  strokes: number;
  /** In the order in which they went in. */
  ingredients: Entry[];
  meal?: Entry;
}

/** The newest first. */
export function mailOf({ view, catalogue }: Colony): Mail[] {
  return view
    .all("letter")
    .map((row) => {
      const entry = catalogue.at("letters", row.def);
      const body = (entry.body ?? "").replaceAll("{amount}", numeral(row.amount));
      return { row, entry, paragraphs: body.split("\n").filter(Boolean) };
    })
    .sort((a, b) => b.row.id - a.row.id);
}

/** The tallies whose art gives them a `goal`. */
export function goalsOf({ view, catalogue }: Colony): { entry: Entry; value: number }[] {
  const rows = view.all("tally");
  return catalogue.all("tallies").flatMap((entry, index) => {
    const value = rows.find(({ def }) => def === index + 1)?.value ?? 0;
    return entry.art?.goal ? { entry, value } : [];
  });
}

/** Undefined until the first mission has come home. */
export function cookingOf({ view, catalogue, scenario }: Colony): Cooking | undefined {
  const [pan] = view.all("pan");
  return (
    pan && {
      chores: catalogue
        .all("chores")
        .filter(({ hub }) => hub === scenario.id)
        .sort((a, b) => (a.order ?? 0) - (b.order ?? 0)),
      chore: pan.chore ? catalogue.at("chores", pan.chore) : undefined,
      strokes: pan.strokes,
      ingredients: pan.ingredients.flatMap((at) => (at ? catalogue.at("ingredients", at) : [])),
      meal: pan.meal ? catalogue.at("meals", pan.meal) : undefined,
    }
  );
}

/** The modifiers that these ingredients and meals put on the next mission. */
export function buffsOf({ catalogue }: Colony, entries: Entry[]): Entry[] {
  return entries
    .flatMap(({ outfit = [] }) => outfit)
    .flatMap(({ modifier }) => (modifier ? catalogue.find("modifiers", modifier) : []));
}

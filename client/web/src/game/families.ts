/** Sorts a long list of pieces or terrains, such as the editor's, by what their rules and art say. */

import type { Offer } from "../net/messages";
import type { Entry } from "./catalogue";
import type { Colony } from "./colony";
import { subjectOf } from "./offers";

/** In the order in which they are shown. */
const FAMILIES = [
  "bees",
  "wasps",
  "creatures",
  "buildings",
  "energy",
  "loose",
  "fixtures",
  "ground",
  "water",
  "walls",
] as const;

export type Family = (typeof FAMILIES)[number];

function familyOfPiece({ class: sort = "unit", art, energy, slight }: Entry): Family {
  if (sort === "unit") {
    if (art?.model === "bee") return "bees";
    return art?.model === "wasp" ? "wasps" : "creatures";
  }
  if (energy) return "energy";
  if (sort === "building") return "buildings";
  return slight ? "loose" : "fixtures";
}

function familyOfTerrain({ art, opaque, rock }: Entry): Family {
  if (art?.water) return "water";
  return opaque || rock?.hardness ? "walls" : "ground";
}

export function familyOf(colony: Colony, offer: Offer): Family | undefined {
  const section = offer.subject?.[0];
  if (section === "pieces") return familyOfPiece(subjectOf(colony, offer));
  return section === "terrains" ? familyOfTerrain(subjectOf(colony, offer)) : undefined;
}

export function sortedByFamily(colony: Colony, offers: Offer[]): Offer[] {
  const rank = (offer: Offer): number => FAMILIES.indexOf(familyOf(colony, offer) ?? FAMILIES[0]);
  return offers.sort((a, b) => rank(a) - rank(b));
}

/** Reads a colony's `chain` rows: what each recipe makes, and which step holds it up. */

import type { Chain } from "../generated/schema";
import { t } from "../text/text";
import type { Amounts, Entry } from "./catalogue";
import type { Colony } from "./colony";

export interface Step {
  link: Chain;
  /** The tag of the buildings at which it is done. */
  station: Entry;
  takes?: Amounts;
  gives?: Amounts;
  /** A few words on how it went last turn. */
  state: string;
}

export interface Production {
  recipe: Entry;
  steps: Step[];
  /** The step that is to blame, if the recipe has stalled. */
  cause?: Step;
  /** At least one of its stations stands. */
  begun: boolean;
}

function productionOf({ catalogue }: Colony, recipe: Entry, links: Chain[]): Production {
  // A step that is backed up, or that the one before has left dry, is the victim of another.
  const backedUp = (link: Chain): boolean => link.stall === "full" && link !== links.at(-1);
  const dry = (link: Chain): boolean =>
    link.stall === "no_input" && links[link.step - 1]?.waiting === 0;
  const stateOf = (link: Chain): string => {
    if (link.stall === "none") return t("chain.made", { count: link.made });
    return t(backedUp(link) ? "stall.backlog" : `stall.${link.stall}`);
  };
  const steps = links.map((link): Step => {
    const { station = "", takes, gives } = recipe.steps?.[link.step] ?? {};
    return { link, station: catalogue.find("tags", station), takes, gives, state: stateOf(link) };
  });
  return {
    recipe,
    steps,
    cause: steps.find(({ link }) => link.stall !== "none" && !backedUp(link) && !dry(link)),
    begun: links.some(({ stall }) => stall !== "no_station"),
  };
}

export function productionsOf(colony: Colony): Production[] {
  const links = colony.view.all("chain").filter(({ seat }) => seat === colony.seating.seat);
  return [...new Set(links.map(({ recipe }) => recipe))].map((place) =>
    productionOf(
      colony,
      colony.catalogue.at("recipes", place),
      links.filter(({ recipe }) => recipe === place),
    ),
  );
}

/** A campaign's rows in the view, joined to their entries in the catalogue. */

import type { Campaign, Member, Piece } from "../generated/schema";
import type { Amounts, Entry } from "./catalogue";
import type { Colony } from "./colony";

export interface QuestState {
  entry: Entry;
  /** `ahead` has not opened yet, and `shut` has closed without being done. */
  state: "open" | "done" | "ahead" | "shut";
  wins: number;
  /** The quests that must be done before it opens. With none, it waits for something else. */
  awaits: Entry[];
}

export interface Hand {
  row: Member;
  entry: Entry;
  kind: Entry;
}

export interface Station {
  entry: Entry;
  piece: Piece;
}

export const isHub = (colony: Colony): boolean => colony.scenario.role === "hub";

export function campaignOf({ view }: Colony): Campaign | undefined {
  return view.all("campaign")[0];
}

/** The quest that is planned, or is being played. */
export function plannedQuest(colony: Colony): Entry | undefined {
  const place = campaignOf(colony)?.quest;
  return place ? colony.catalogue.at("quests", place) : undefined;
}

/** Those that have opened, and those that follow straight on from them. The rest stay a surprise. */
export function questsOf({ view, catalogue, scenario }: Colony): QuestState[] {
  const rows = new Map(view.all("quest").map((row) => [catalogue.at("quests", row.def).id, row]));
  const needsOf = ({ needs = [] }: Entry): string[] => [needs].flat();
  const isWon = (id: string): boolean => !!rows.get(id)?.wins;
  const known = [...rows].map(([id, { open, wins }]): QuestState => {
    const closed = wins ? "done" : "shut";
    return { entry: catalogue.find("quests", id), state: open ? "open" : closed, wins, awaits: [] };
  });
  const ahead = catalogue
    .all("quests")
    .filter((entry) => entry.hub === scenario.id && !rows.has(entry.id))
    .filter((entry) => needsOf(entry).every((id) => rows.get(id)?.open || isWon(id)))
    .filter((entry) => needsOf(entry).length > 0 && !entry.excludes?.some(isWon))
    .map((entry): QuestState => {
      const awaits = needsOf(entry).filter((id) => !isWon(id));
      return {
        entry,
        state: "ahead",
        wins: 0,
        awaits: awaits.map((id) => catalogue.find("quests", id)),
      };
    });
  return [...known, ...ahead];
}

/** The leader first, and then in the order in which they were met. */
export function crewOf({ view, catalogue }: Colony): Hand[] {
  return view
    .all("member")
    .map((row) => {
      const entry = catalogue.at("crew", row.def);
      return { row, entry, kind: catalogue.find("pieces", entry.piece ?? "") };
    })
    .sort((a, b) => Number(!!b.entry.leader) - Number(!!a.entry.leader));
}

/** Those that stand in the hub now and open a panel, by their art's `order`. */
export function stationsOf({ view, catalogue, scenario }: Colony): Station[] {
  const pieces = view.all("piece");
  const rank = ({ entry }: Station): number => entry.art?.order ?? Number.MAX_SAFE_INTEGER;
  return catalogue
    .all("stations")
    .filter(({ hub, art }) => hub === scenario.id && art?.panel)
    .flatMap((entry) => {
      const piece = pieces.find((one) => catalogue.kindOf(one).id === entry.piece);
      return piece ? { entry, piece } : [];
    })
    .sort((a, b) => rank(a) - rank(b));
}

/** Amounts by the place of a resource, as amounts by its id. With `only`, of those alone. */
export function amountsOf(
  { catalogue }: Colony,
  stock: readonly number[],
  only?: string[],
): Amounts {
  return Object.fromEntries(
    catalogue.resources.flatMap(({ resource: { id }, slot }) =>
      stock[slot] && (!only || only.includes(id)) ? [[id, stock[slot]]] : [],
    ),
  );
}

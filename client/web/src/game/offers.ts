/** Names and sorts the server's offers, whatever commands they are for. */

import type { Hit, Offer } from "../net/messages";
import { t } from "../text/text";
import { type Entry, nameOf } from "./catalogue";
import type { Colony } from "./colony";

export function asks(offer: Offer, what: "tile" | "rotation" | "text"): boolean {
  return offer.asks?.includes(what) ?? false;
}

/** The same for an offer in one menu and the next. */
export function offerKey(offer: Offer): string {
  return JSON.stringify(offer.cmd);
}

export function groupOffers(offers: Offer[]): Map<string, Offer[]> {
  const groups = new Map<string, Offer[]>();
  for (const offer of offers)
    groups.set(offer.cmd.do, [...(groups.get(offer.cmd.do) ?? []), offer]);
  return groups;
}

export function subjectOf({ catalogue }: Colony, { subject, cmd }: Offer): Entry {
  return subject ? catalogue.find(...subject) : catalogue.find("commands", cmd.do);
}

/** The subject's name, and whatever sets the offer apart from others with that subject. */
export function offerLabel(colony: Colony, offer: Offer): string {
  const { do: _, piece, task, card, seat, rotation, ...rest } = offer.cmd;
  const numbers = Object.values(rest).filter((value) => typeof value === "number");
  const name = [nameOf(subjectOf(colony, offer)), ...numbers].join(" · ");
  return seat === undefined ? name : t("offer.for", { name, player: colony.playerName(seat) });
}

/** Such as "85% · 3–5", or "+4" for healing that cannot miss. */
export function describeHit({ chance, least, most }: Hit): string {
  const [low, high] = [Math.abs(least), Math.abs(most)].sort((a, b) => a - b);
  const amount = `${most < 0 ? "+" : ""}${low === high ? low : `${low}–${high}`}`;
  if (high === 0) return `${chance}%`;
  return chance < 100 || most > 0 ? `${chance}% · ${amount}` : amount;
}

/** Names and sorts the server's offers, whatever commands they are for. */

import type { Command, Hit, Offer } from "../net/messages";
import { t } from "../text/text";
import { type Entry, nameOf, needsOf } from "./catalogue";
import type { Colony } from "./colony";

/** The subject's name alone would not say what these commands do. */
const VERBS = ["upgrade", "discard", "cancel"] as const;

export function asks(offer: Offer, what: "tile" | "rotation" | "text"): boolean {
  return offer.asks?.includes(what) ?? false;
}

/** The same for an offer in one menu and the next. */
export function offerKey(offer: Offer): string {
  return JSON.stringify([offer.cmd, offer.asks]);
}

/** The server lists `guard` for the unit's own tile, and also takes it with any other. */
export function isPosting(offer: Offer): boolean {
  return offer.cmd.do === "guard" && asks(offer, "tile");
}

/** Whether a command is what an offer becomes once it is aimed. */
export function completes(cmd: Command | undefined, offer: Offer): boolean {
  return (
    !!cmd &&
    !isPosting(offer) &&
    Object.entries(offer.cmd).every(([key, value]) => cmd[key] === value)
  );
}

/** The offers worth a button: none that needs a topic which this scenario does not have. */
export function shownOffers(colony: Colony, offers: Offer[] = []): Offer[] {
  const { topics = [] } = colony.scenario;
  const attainable = (offer: Offer): boolean =>
    !offer.refusal || needsOf(subjectOf(colony, offer)).every((topic) => topics.includes(topic));
  return offers
    .filter(attainable)
    .filter(({ cmd }) => !colony.scenario.art?.hidden?.includes(cmd.do))
    .flatMap((offer) => (offer.cmd.do === "guard" ? [offer, { ...offer, asks: ["tile"] }] : offer));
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
  if (isPosting(offer)) return t("offer.post");
  if (offer.cmd.do === "record" && colony.view.get("piece", offer.cmd.piece)?.recording) {
    return t("offer.recorded");
  }
  const { do: _, piece, task, card, seat, rotation, ...rest } = offer.cmd;
  const numbers = Object.values(rest).filter((value) => typeof value === "number");
  const subject = nameOf(subjectOf(colony, offer));
  const verb = VERBS.find((name) => name === offer.cmd.do);
  const name = verb ? t(`offer.${verb}`, { name: subject }) : [subject, ...numbers].join(" · ");
  return seat === undefined ? name : t("offer.for", { name, player: colony.playerName(seat) });
}

/** Such as "85% · 3–5", or "+4" for healing that cannot miss. */
export function describeHit({ chance, least, most }: Hit): string {
  const [low, high] = [Math.abs(least), Math.abs(most)].sort((a, b) => a - b);
  const amount = `${most < 0 ? "+" : ""}${low === high ? low : `${low}–${high}`}`;
  if (high === 0) return `${chance}%`;
  return chance < 100 || most > 0 ? `${chance}% · ${amount}` : amount;
}

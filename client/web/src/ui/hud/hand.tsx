/** The hand of cards: how each cools down, and how it leaves. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { colorOf, type Entry, nameOf } from "../../game/catalogue";
import { offerLabel } from "../../game/offers";
import { settings } from "../../game/settings";
import type { Card } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { Cost, Emblem, Icon } from "../widgets";
import { usePlay } from "./context";
import { OfferButton, OfferTip } from "./offer";

/** A card that has left the hand, and stays in its place for as long as its animation. */
interface Leaver {
  card: Card;
  place: number;
  burnt: boolean;
}

function Face({ entry, cooldown = 0 }: { entry: Entry; cooldown?: number }) {
  const share = cooldown / Math.max(cooldown, entry.cooldown ?? 0, 1);
  return (
    <>
      <span class="art" style={{ "--tint": colorOf(entry), "--cooling": share }}>
        <Emblem entry={entry} />
        {cooldown > 0 && <i class="cooldown">{cooldown}</i>}
      </span>
      <b>{nameOf(entry)}</b>
      {entry.burns && (
        <span class="once">
          <Icon name="flame" color="#ff8a2b" />
        </span>
      )}
    </>
  );
}

function HeldCard({ card }: { card: Card }) {
  const { controller, colony, catalogue, seat } = usePlay();
  const entry = catalogue.at("cards", card.def);
  const isForCard = ({ cmd }: Offer): boolean => cmd.card === card.id;
  const offer = controller.offersOf("play").find(isForCard);
  const discard = controller.offersOf("discard").find(isForCard);
  const count = (pile: Card["pile"]): number =>
    colony.cards.filter((other) => other.pile === pile).length;
  if (!offer) return null;
  return (
    <div class="held">
      <OfferButton offer={offer} class="card paper">
        <Face entry={entry} cooldown={card.cooldown} />
        {offer.cost && <Cost catalogue={catalogue} amounts={offer.cost} stock={seat.stock} />}
        <OfferTip offer={offer}>
          {entry.burns && <span>{t("card.burns")}</span>}
          {!!entry.cooldown && <small>{t("card.cooldown", { count: entry.cooldown })}</small>}
          <small>{t("card.piles", { deck: count("deck"), burnt: count("burnt") })}</small>
        </OfferTip>
      </OfferButton>
      {discard && !discard.refusal && (
        <OfferButton offer={discard} class="discard" label={offerLabel(colony, discard)}>
          <Icon name="cross" />
          <OfferTip offer={discard} />
        </OfferButton>
      )}
    </div>
  );
}

function LeavingCard({ leaver, onGone }: { leaver: Leaver; onGone(): void }) {
  const { catalogue } = usePlay();
  return (
    <div
      class={leaver.burnt ? "held burning" : "held returning"}
      aria-hidden="true"
      onAnimationEnd={({ target, currentTarget }) => target === currentTarget && onGone()}
    >
      <span class="card paper">
        <Face entry={catalogue.at("cards", leaver.card.def)} />
      </span>
    </div>
  );
}

function useLeavers(hand: Card[]): [Leaver[], (gone: Leaver) => void] {
  const { view } = usePlay();
  const before = useRef(hand);
  const [leavers, setLeavers] = useState<Leaver[]>([]);
  useLayoutEffect(() => {
    const left = before.current.flatMap((card, place) => {
      const pile = view.get("card", card.id)?.pile;
      return pile === "hand" ? [] : { card, place, burnt: pile === "burnt" };
    });
    before.current = hand;
    if (left.length > 0 && !settings.get("reducedMotion")) setLeavers([...leavers, ...left]);
  });
  return [leavers, (gone) => setLeavers((all) => all.filter((leaver) => leaver !== gone))];
}

export function Hand() {
  const hand = usePlay().colony.cards.filter(({ pile }) => pile === "hand");
  const [leavers, forget] = useLeavers(hand);
  const cards = hand.map((card) => <HeldCard key={card.id} card={card} />);
  for (const leaver of leavers) {
    const key = `left ${leaver.card.id}`;
    const leaving = <LeavingCard key={key} leaver={leaver} onGone={() => forget(leaver)} />;
    cards.splice(leaver.place, 0, leaving);
  }
  return <div class="hand">{cards}</div>;
}

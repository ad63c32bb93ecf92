/** Buttons for the server's offers. */

import type { ComponentChildren } from "preact";
import { type Amounts, type Entry, nameOf, needsOf } from "../../game/catalogue";
import { choiceKeycap } from "../../game/keys";
import { asks, completes, isPosting, offerKey, offerLabel, subjectOf } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { Cost, Emblem } from "../widgets";
import { useCoaching } from "./coach";
import { usePlay } from "./context";
import { Tip } from "./tip";

/** Whether the hint on show, or the coach, suggests this offer, or one of these. */
export function useHinted(offers: Offer[]): boolean {
  const coached = useCoaching().hint;
  const cmd = (usePlay().controller.hint ?? coached)?.cmd;
  return offers.some((offer) => completes(cmd, offer));
}

/** The topics that stand between the team and an entry, if any do. */
export function Needs({ entry }: { entry: Entry }) {
  const { colony, catalogue } = usePlay();
  const missing = needsOf(entry).filter((topic) => !colony.knows(topic));
  const topics = missing.map((id) => nameOf(catalogue.find("topics", id))).join(", ");
  return topics ? <small class="needs">{t("hud.needs", { topics })}</small> : null;
}

/** A cost in words, beside what the colony has. */
function Price({ amounts }: { amounts: Amounts }) {
  const { catalogue, seat } = usePlay();
  return (
    <>
      {catalogue.resources.map(({ resource, slot }) => {
        const [count, stock = 0] = [amounts[resource.id], seat.stock[slot]];
        return count ? (
          <span key={resource.id} class={stock < count ? "step bad" : "step"}>
            <Emblem entry={resource} />
            {t("offer.costs", { count, name: nameOf(resource), stock })}
          </span>
        ) : null;
      })}
    </>
  );
}

export function OfferTip({ offer, children }: { offer: Offer; children?: ComponentChildren }) {
  const { colony, catalogue } = usePlay();
  const { about } = subjectOf(colony, offer);
  const command = catalogue.find("commands", offer.cmd.do);
  return (
    <Tip title={offerLabel(colony, offer)}>
      <span>{isPosting(offer) ? t("offer.postAbout") : about}</span>
      {offer.subject && command.about && <small>{command.about}</small>}
      {children}
      {!!offer.points && <small>{t("offer.points", { count: offer.points })}</small>}
      {offer.cost && <Price amounts={offer.cost} />}
      {offer.refusal && offer.refusal.code !== "cannot_afford" && (
        <span class="bad">{offer.refusal.message}</span>
      )}
    </Tip>
  );
}

/** A refused offer can still be pressed, and then says why it is refused. */
export function OfferButton(props: {
  offer: Offer;
  class?: string;
  label?: string;
  children: ComponentChildren;
}) {
  const { offer } = props;
  const { controller } = usePlay();
  const key = offerKey(offer);
  return (
    <button
      type="button"
      class={`${props.class ?? ""} ${useHinted([offer]) ? "hinted" : ""}`}
      data-cmd={JSON.stringify(offer.cmd)}
      data-aimed={asks(offer, "tile")}
      aria-label={props.label}
      aria-disabled={!!offer.refusal}
      aria-pressed={controller.aimed && offerKey(controller.aimed) === key}
      onClick={() => controller.choose(offer)}
    >
      {props.children}
    </button>
  );
}

/** The number key that takes the offer at a place, from 0. */
export function PlaceKey({ place }: { place: number }) {
  return <kbd>{choiceKeycap(place)}</kbd>;
}

/** An offer with its picture, name and cost. */
export function OfferTile(props: {
  offer: Offer;
  place: number;
  class: string;
  /** More for its tip. */
  note?: string;
  children?: ComponentChildren;
}) {
  const { offer, place, note } = props;
  const { colony, catalogue, seat } = usePlay();
  return (
    <OfferButton offer={offer} class={props.class}>
      <Emblem entry={subjectOf(colony, offer)} team={seat.team} />
      <b class={offer.cost ? "" : "free"}>{offerLabel(colony, offer)}</b>
      {props.children}
      {offer.cost && <Cost catalogue={catalogue} amounts={offer.cost} stock={seat.stock} />}
      <PlaceKey place={place} />
      <OfferTip offer={offer}>{note && <small>{note}</small>}</OfferTip>
    </OfferButton>
  );
}

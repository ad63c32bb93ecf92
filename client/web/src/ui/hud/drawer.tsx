/** The choices of one of the colony's commands, laid out above the dock. */

import { offerKey, subjectOf } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { usePlay } from "./context";
import { Needs, OfferTile } from "./offer";

/** With more choices than this, their explanations are left to their tips. */
const MAX_EXPLAINED = 9;

function Choice({ offer, place }: { offer: Offer; place: number }) {
  const { colony } = usePlay();
  const subject = subjectOf(colony, offer);
  return (
    <OfferTile offer={offer} place={place} class="choice">
      {offer.subject && <small class="about">{subject.about}</small>}
      {offer.refusal && <Needs entry={subject} />}
    </OfferTile>
  );
}

export function Drawer() {
  const { controller } = usePlay();
  const offers = controller.offersOf(controller.drawer ?? "");
  const [common, ...others] = new Set(offers.map(({ refusal }) => refusal?.message));
  return (
    <section class={`panel drawer ${offers.length > MAX_EXPLAINED ? "compact" : ""}`}>
      {common && others.length === 0 && <p class="bad">{common}</p>}
      <div class="scroller choices">
        {offers.map((offer, place) => (
          <Choice key={offerKey(offer)} offer={offer} place={place} />
        ))}
      </div>
    </section>
  );
}

/** The choices of one of the colony's commands, laid out above the dock. */

import { Fragment } from "preact";
import { type Family, familyOf } from "../../game/families";
import { offerKey, subjectOf } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "./context";
import { Needs, OfferTile } from "./offer";

/** With more choices than this, their explanations are left to their tips. */
const MAX_EXPLAINED = 9;
/** With more than this, they are listed by family. */
const MAX_UNGROUPED = 30;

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

const headingOf = (family: Family): string => `family-${family}`;

/** Buttons that scroll to each family. */
function Contents({ families }: { families: Family[] }) {
  return (
    <div class="families">
      {families.map((family) => (
        <button
          key={family}
          type="button"
          onClick={() => document.getElementById(headingOf(family))?.scrollIntoView()}
        >
          {t(`family.${family}`)}
        </button>
      ))}
    </div>
  );
}

export function Drawer() {
  const { controller, colony } = usePlay();
  const offers = controller.offersOf(controller.drawer ?? "");
  const [common, ...others] = new Set(offers.map(({ refusal }) => refusal?.message));
  const families =
    offers.length > MAX_UNGROUPED ? offers.flatMap((offer) => familyOf(colony, offer) ?? []) : [];
  return (
    <section class={`panel drawer ${offers.length > MAX_EXPLAINED ? "compact" : ""}`}>
      {common && others.length === 0 && <p class="bad">{common}</p>}
      {families.length > 0 && <Contents families={[...new Set(families)]} />}
      <div key={controller.drawer} class="scroller choices">
        {offers.map((offer, place) => {
          const family = families[place];
          return (
            <Fragment key={offerKey(offer)}>
              {family && family !== families[place - 1] && (
                <h2 id={headingOf(family)}>{t(`family.${family}`)}</h2>
              )}
              <Choice offer={offer} place={place} />
            </Fragment>
          );
        })}
      </div>
    </section>
  );
}

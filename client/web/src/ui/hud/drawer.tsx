/** The choices of one of the colony's commands, laid out above the dock. */

import { type Entry, nameOf, needsOf } from "../../game/catalogue";
import { offerKey, subjectOf } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { Emblem } from "../widgets";
import { usePlay } from "./context";
import { Needs, OfferTile } from "./offer";
import { Tip } from "./tip";

/** With more choices than this, their explanations are left to their tips. */
const MAX_EXPLAINED = 9;

function Choice({ offer, place }: { offer: Offer; place: number }) {
  const { colony } = usePlay();
  const subject = subjectOf(colony, offer);
  return (
    <OfferTile offer={offer} place={place} class="choice">
      {offer.subject && <small class="about">{subject.about}</small>}
      {offer.refusal && offer.cmd.do !== "research" && <Needs entry={subject} />}
    </OfferTile>
  );
}

/** A topic that is no longer on offer. */
function Settled({ topic }: { topic: Entry }) {
  const known = usePlay().colony.knows(topic.id);
  return (
    <div class={known ? "choice known" : "choice begun"}>
      <Emblem entry={topic} />
      <b>{nameOf(topic)}</b>
      <small>{t(known ? "hud.known" : "hud.studying")}</small>
      <Tip title={nameOf(topic)}>{topic.about}</Tip>
    </div>
  );
}

/** A topic, and beside it those whose first need it is. */
function Branch({ topic, topics, offers }: { topic: Entry; topics: Entry[]; offers: Offer[] }) {
  const place = offers.findIndex(({ subject }) => subject?.[1] === topic.id);
  const offer = offers[place];
  const next = topics.filter((other) => needsOf(other)[0] === topic.id);
  return (
    <li class={next.length > 0 ? "branch" : "leaf"}>
      {offer ? <Choice offer={offer} place={place} /> : <Settled topic={topic} />}
      {next.length > 0 && (
        <ul>
          {next.map((other) => (
            <Branch key={other.id} topic={other} topics={topics} offers={offers} />
          ))}
        </ul>
      )}
    </li>
  );
}

function ResearchTree({ topics, offers }: { topics: Entry[]; offers: Offer[] }) {
  const roots = topics.filter((topic) => !topics.some(({ id }) => id === needsOf(topic)[0]));
  return (
    <ul class="tree">
      {roots.map((topic) => (
        <Branch key={topic.id} topic={topic} topics={topics} offers={offers} />
      ))}
    </ul>
  );
}

export function Drawer() {
  const { controller, colony, catalogue } = usePlay();
  const offers = controller.offersOf(controller.drawer ?? "");
  const topics =
    controller.drawer === "research"
      ? colony.scenario.topics?.map((id) => catalogue.find("topics", id))
      : undefined;
  const [common, ...others] = new Set(offers.map(({ refusal }) => refusal?.message));
  return (
    <section class={`panel drawer ${(topics ?? offers).length > MAX_EXPLAINED ? "compact" : ""}`}>
      {common && others.length === 0 && <p class="bad">{common}</p>}
      <div class="scroller">
        {topics ? (
          <ResearchTree topics={topics} offers={offers} />
        ) : (
          <div class="choices">
            {offers.map((offer, place) => (
              <Choice key={offerKey(offer)} offer={offer} place={place} />
            ))}
          </div>
        )}
      </div>
    </section>
  );
}

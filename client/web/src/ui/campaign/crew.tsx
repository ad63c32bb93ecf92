/** The crew: who they are and what they can do, and waking those who are down. */

import { crewOf, type Hand } from "../../game/campaign";
import { nameOf } from "../../game/catalogue";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferButton } from "../hud/offer";
import { Tip } from "../hud/tip";
import { Cost, Emblem, Icon } from "../widgets";
import { StationSheet } from "./station";

export function ReviveButton({ hand }: { hand: Hand }) {
  const { controller, catalogue, seat } = usePlay();
  const offer = controller.offersOf("revive").find(({ cmd }) => cmd.crew === hand.entry.id);
  return offer ? (
    <OfferButton offer={offer} class={offer.refusal ? "" : "current"}>
      {nameOf(catalogue.find("commands", "revive"))}
      <Cost catalogue={catalogue} amounts={offer.cost} stock={seat.stock} />
    </OfferButton>
  ) : null;
}

function Card({ hand }: { hand: Hand }) {
  const { catalogue, seat } = usePlay();
  const { row, entry, kind } = hand;
  const actions = (kind.actions ?? []).map((id) => catalogue.find("actions", id));
  return (
    <li class={`tray hand-card ${row.fate}`} data-crew={entry.id}>
      <Emblem entry={kind} team={seat.team} />
      <div>
        <h3>{nameOf(entry)}</h3>
        <small class={row.fate === "ready" ? "" : "bad"}>
          {t(entry.leader ? "crew.leader" : `crew.${row.fate}`)}
        </small>
        <p>{entry.about}</p>
      </div>
      <ul class="knacks">
        <li>
          <Icon name="heart" color="#ff8fa3" />
          {kind.stats?.max_health}
          <Tip title={nameOf(catalogue.find("stats", "max_health"))} />
        </li>
        {actions.map((action) => (
          <li key={action.id}>
            <Emblem entry={action} />
            {nameOf(action)}
            <Tip title={nameOf(action)}>{action.about}</Tip>
          </li>
        ))}
      </ul>
      <ReviveButton hand={hand} />
    </li>
  );
}

export function CrewSheet() {
  const { colony, catalogue } = usePlay();
  const crew = crewOf(colony);
  const unmet =
    catalogue.all("crew").filter(({ hub }) => hub === colony.scenario.id).length - crew.length;
  return (
    <StationSheet name="crew" title={t("crew.title")}>
      <ul class="scroller hand-cards">
        {crew.map((hand) => (
          <Card key={hand.entry.id} hand={hand} />
        ))}
      </ul>
      {unmet > 0 && <p class="muted">{t("crew.unmet", { count: unmet })}</p>}
    </StationSheet>
  );
}

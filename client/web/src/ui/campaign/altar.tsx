/** The altar: the bargains that it offers, and those that have been struck. */

import { colorOf, type Entry, nameOf } from "../../game/catalogue";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferButton } from "../hud/offer";
import { Emblem } from "../widgets";
import { StationSheet } from "./station";

/** Nothing, for an entry that is no bargain. */
export function Terms({ bargain }: { bargain: Entry }) {
  return bargain.boon ? (
    <dl class="terms">
      <dt class="good">{t("altar.boon")}</dt>
      <dd>{bargain.boon}</dd>
      <dt class="bad">{t("altar.sacrifice")}</dt>
      <dd>{bargain.sacrifice}</dd>
    </dl>
  ) : null;
}

function Tablet({ bargain, offer }: { bargain: Entry; offer?: Offer }) {
  const name = nameOf(bargain);
  return (
    <li class={offer ? "tablet" : "tablet struck"} style={{ "--glow": colorOf(bargain) }}>
      <Emblem entry={bargain} />
      <h3>{name}</h3>
      <q>{bargain.about}</q>
      <Terms bargain={bargain} />
      {offer ? (
        <OfferButton offer={offer} label={`${t("altar.strike")}: ${name}`}>
          {t("altar.strike")}
        </OfferButton>
      ) : (
        <b>{t("altar.struck")}</b>
      )}
    </li>
  );
}

export function AltarSheet() {
  const { controller, catalogue, view } = usePlay();
  const struck = view.all("pact").map(({ def }) => catalogue.at("bargains", def));
  const offers = controller.offersOf("bargain");
  return (
    <StationSheet name="altar" title={t("altar.title")}>
      <p class="muted">{t("altar.about")}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with all struck, only this lets keys scroll. */}
      <ul class="scroller tablets" tabIndex={0}>
        {catalogue.all("bargains").map((bargain) => {
          if (struck.includes(bargain)) return <Tablet key={bargain.id} bargain={bargain} />;
          const offer = offers.find(({ cmd }) => cmd.bargain === bargain.id);
          return offer && <Tablet key={bargain.id} bargain={bargain} offer={offer} />;
        })}
      </ul>
    </StationSheet>
  );
}

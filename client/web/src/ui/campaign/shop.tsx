/** The shop: what is on sale, what is in the post, and what has come. */

import { colorOf, nameOf } from "../../game/catalogue";
import { offerKey, subjectOf } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferButton } from "../hud/offer";
import { Cost, Emblem, Icon } from "../widgets";
import { Goals } from "./letters";
import { StationSheet } from "./station";

function Ware({ offer }: { offer: Offer }) {
  const { colony, catalogue, seat } = usePlay();
  const ware = subjectOf(colony, offer);
  return (
    <li style={{ "--ware": colorOf(ware) }}>
      <OfferButton offer={offer} class="ware">
        <span class="sample">
          <Emblem entry={ware} />
        </span>
        <b>{nameOf(ware)}</b>
        <small>{ware.about}</small>
        <span class="ticket">
          <Cost catalogue={catalogue} amounts={offer.cost} stock={seat.stock} />
          <small>
            {offer.refusal?.code === "already_done"
              ? t("shop.posted")
              : t("shop.takes", { count: ware.days ?? 1 })}
          </small>
        </span>
      </OfferButton>
    </li>
  );
}

function Parcels() {
  const { controller, catalogue, view } = usePlay();
  const parcels = view.all("parcel");
  return (
    <ul class="rows" aria-live="polite">
      {parcels.length === 0 && <li class="muted">{t("shop.nothing")}</li>}
      {parcels.map(({ id, def, day, due }) => {
        const ware = catalogue.at("wares", def);
        const undo = controller.offersOf("take_back").find(({ cmd }) => cmd.ware === ware.id);
        return (
          <li key={id}>
            <Emblem entry={ware} />
            <span>
              {nameOf(ware)}
              <small>{t("shop.takes", { count: due - view.game.turn })}</small>
            </span>
            {undo && day === view.game.turn && (
              <OfferButton
                offer={undo}
                class="iconic"
                label={t("shop.cancel", { ware: nameOf(ware) })}
              >
                <Icon name="undo" />
              </OfferButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function ShopSheet() {
  const { controller, catalogue, view } = usePlay();
  const delivered = view.all("purchase");
  return (
    <StationSheet name="shop" title={t("shop.title")}>
      <Goals />
      <div class="scroller counter">
        <ul class="wares">
          {controller.offersOf("buy").map((offer) => (
            <Ware key={offerKey(offer)} offer={offer} />
          ))}
        </ul>
        <aside class="tray stack parcels">
          <h3>{t("shop.posted")}</h3>
          <Parcels />
          {delivered.length > 0 && <h3>{t("shop.delivered")}</h3>}
          <ul class="rows">
            {delivered.map(({ id, def, count }) => (
              <li key={id}>
                <Emblem entry={catalogue.at("wares", def)} />
                <span>{nameOf(catalogue.at("wares", def))}</span>
                {count > 1 && <b>×{count}</b>}
              </li>
            ))}
          </ul>
        </aside>
      </div>
    </StationSheet>
  );
}

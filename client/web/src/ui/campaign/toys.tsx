/** The radio and the ball. */

import { useLayoutEffect } from "preact/hooks";
import { nameOf } from "../../game/catalogue";
import { subjectOf } from "../../game/offers";
import { settings } from "../../game/settings";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { Emblem } from "../widgets";
import { StationSheet } from "./station";

export function RadioSheet() {
  const { controller, colony, catalogue, view } = usePlay();
  const offers = controller.offersOf("tune");
  const tuned = catalogue.at("channels", view.all("radio")[0]?.channel ?? 0);
  const place = offers.findIndex(({ cmd }) => cmd.channel === tuned.id);
  const isMuted = settings.get("volume") * settings.get("musicVolume") === 0;
  return (
    <StationSheet name="radio" title={t("radio.title")}>
      <div class={place < 0 ? "wireless" : "wireless on"}>
        <span class="grille" />
        <p class="dial" role="status" style={{ "--needle": (place + 1) / (offers.length + 1) }}>
          <b>{place < 0 ? t("radio.off") : nameOf(tuned)}</b>
          {tuned.about}
        </p>
        <div class="buttons">
          {offers.map((offer, index) => (
            <button
              key={offer.cmd.channel}
              type="button"
              aria-pressed={index === place}
              onClick={() => controller.choose(offer)}
            >
              <Emblem entry={subjectOf(colony, offer)} />
              {nameOf(subjectOf(colony, offer))}
            </button>
          ))}
        </div>
      </div>
      <p class="muted">{isMuted ? t("radio.muted") : catalogue.find("commands", "tune").about}</p>
    </StationSheet>
  );
}

/** The ball is played on the island itself, so its panel only takes the kick in hand. */
export function TakeUpBall() {
  const { controller, show } = usePlay();
  useLayoutEffect(() => {
    controller.perform("kick");
    show();
  }, []);
  return null;
}

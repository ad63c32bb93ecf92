/** The last page of the story. It follows the ending's conversation, and is not shown again. */

import { useState } from "preact/hooks";
import { campaignOf, crewOf, questsOf } from "../../game/campaign";
import { nameOf } from "../../game/catalogue";
import { conversationOf } from "../../game/conversation";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { LOBBY_LINK } from "../route";
import { Emblem, Modal } from "../widgets";

export function Finale() {
  const { colony, catalogue, seat } = usePlay();
  const campaign = campaignOf(colony);
  const [seen, setSeen] = useState(!!campaign?.ending);
  if (seen || !campaign?.ending || conversationOf(colony)) return null;
  const ending = catalogue.at("endings", campaign.ending);
  const others = catalogue.all("endings").filter(({ hub }) => hub === ending.hub).length - 1;
  const done = questsOf(colony).filter(({ wins }) => wins).length;
  const close = (): void => setSeen(true);
  return (
    <Modal title={t("finale.title")} class="results finale won" onClose={close}>
      <Emblem entry={ending} />
      <p>
        <b>{nameOf(ending)}</b>
        <br />
        {ending.about}
      </p>
      <ul class="companions">
        {crewOf(colony).map(({ entry, kind }) => (
          <li key={entry.id} class="companion">
            <Emblem entry={kind} team={seat.team} />
            {nameOf(entry)}
          </li>
        ))}
      </ul>
      <p>{`${t("finale.days", { count: campaign.day })} · ${t("campaign.done", { count: done })}`}</p>
      {others > 0 && <p class="muted">{t("finale.others", { count: others })}</p>}
      <div class="buttons">
        <a class="button" href={LOBBY_LINK}>
          {t("common.lobby")}
        </a>
        <button type="button" class="primary" onClick={close}>
          {t("finale.stay")}
        </button>
      </div>
    </Modal>
  );
}

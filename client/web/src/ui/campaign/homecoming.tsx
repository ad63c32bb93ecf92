/** The end of a mission: what was done, what comes home, who fell, and the way back. */

import { useContext } from "preact/hooks";
import { amountsOf, crewOf, plannedQuest } from "../../game/campaign";
import { nameOf } from "../../game/catalogue";
import type { Over } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { Cost, Emblem, Icon, Modal } from "../widgets";
import { Onward } from "./onward";

export function Homecoming({ over, onClose }: { over: Over; onClose(): void }) {
  const { colony, view, catalogue, seat } = usePlay();
  const onward = useContext(Onward);
  const { outcome, turns } = over.result;
  const won = outcome === "won";
  const quest = plannedQuest(colony) ?? colony.scenario;
  const carried = amountsOf(colony, seat.stock, [...(quest.takes ?? []), ...(quest.brings ?? [])]);
  return (
    <Modal
      title={t(won ? "mission.won" : "mission.lost")}
      class={`results homecoming ${outcome}`}
      onClose={onClose}
    >
      <p class="muted">{t("results.summary", { scenario: nameOf(quest), count: turns })}</p>
      <ul class="companions">
        {crewOf(colony)
          .filter(({ row }) => row.chosen)
          .map(({ row, entry, kind }) => (
            <li key={entry.id} class={`companion ${row.fate}`}>
              <Emblem entry={kind} team={seat.team} />
              {nameOf(entry)}
              {row.fate === "fallen" && <small class="bad">{t("mission.fell")}</small>}
            </li>
          ))}
      </ul>
      <ul class="rows">
        {view.all("objective").map(({ id, def, turn }) => (
          <li key={id} class={turn ? "good" : "muted"}>
            <Icon name={turn ? "check" : "cross"} />
            <span>{nameOf(catalogue.at("objectives", def))}</span>
          </li>
        ))}
      </ul>
      {Object.keys(carried).length > 0 && (
        <p class="tray">
          {t(won ? "mission.brought" : "mission.dropped")}{" "}
          <Cost catalogue={catalogue} amounts={carried} />
        </p>
      )}
      {!won && <p>{t("mission.again")}</p>}
      <div class="buttons">
        <button type="button" onClick={onClose}>
          {t("results.look")}
        </button>
        <button type="button" class="primary" autofocus onClick={onward}>
          <Icon name="house" />
          {t("mission.home")}
        </button>
      </div>
    </Modal>
  );
}

/** What a running match has for its company, above the turn's controls. */

import { useState } from "preact/hooks";
import { t } from "../../text/text";
import { useChanges } from "../hooks";
import { usePlay } from "../hud/context";
import { Icon } from "../widgets";
import { Countdown, PauseButton } from "./clock";
import { Players } from "./players";

export function Table() {
  const { match } = usePlay().colony;
  const [open, setOpen] = useState<"players">();
  const close = (): void => setOpen(undefined);
  useChanges(match);
  return (
    <div class="table">
      <Countdown match={match} />
      <PauseButton match={match} />
      <button type="button" title={t("players.title")} onClick={() => setOpen("players")}>
        <Icon name="people" />
      </button>
      {open === "players" && <Players match={match} onClose={close} />}
    </div>
  );
}

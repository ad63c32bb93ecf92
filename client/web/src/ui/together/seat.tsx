/** What the waiting room and a running match's list of players have in common. */

import { teamColor } from "../../game/catalogue";
import type { Match } from "../../game/match";
import { nameOfPlayer } from "../../game/players";
import { t } from "../../text/text";
import type { Attempt } from "../hooks";
import { Check, Icon, SureButton } from "../widgets";

export function Occupant({ match, seat }: { match: Match; seat: number }) {
  const { roster, connection } = match;
  if (!roster) return null;
  const player = roster.seats[seat];
  const hosts = !!player?.key && String(player.key) === String(roster.owner);
  const waits = roster.lobby && !roster.started && player?.key && !hosts;
  const notes = [
    connection.identity.is(player?.key) && t("seat.you"),
    hosts && t("seat.host"),
    waits && t(player.ready ? "seat.ready" : "seat.unready"),
    player?.online === false && t("seat.away"),
  ];
  return (
    <>
      <Icon name={hosts ? "crown" : "hex"} color={teamColor(roster.teams[seat] ?? 0)} />
      <span class={player ? "who" : "who muted"}>
        <bdi>{player ? nameOfPlayer(player) : t("seat.empty")}</bdi>
        <small class={waits && player.ready ? "good" : ""}>
          {notes.filter(Boolean).join(" · ")}
        </small>
      </span>
    </>
  );
}

export function RemoveButton(props: { match: Match; seat: number; attempt: Attempt }) {
  const { match, seat, attempt } = props;
  const key = match.roster?.seats[seat]?.key;
  if (!key || match.connection.identity.is(key)) return null;
  // The key starts it afresh if the seat changes hands between the two presses.
  return (
    <SureButton
      key={String(key)}
      label={t("seat.remove")}
      sureLabel={t("seat.removeSure")}
      onSure={() => attempt.run(() => match.connection.request("remove", { seat }))}
    />
  );
}

export function Privacy({ match, attempt }: { match: Match; attempt: Attempt }) {
  if (!match.owned) return null;
  return (
    <Check
      label={t("setup.private")}
      checked={!!match.roster?.private}
      onChange={(on) => attempt.run(() => match.connection.request("arrange", { private: on }))}
    />
  );
}

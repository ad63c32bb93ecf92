/** The spectator's choice of view, which players have too once the match is over. */

import type { Match } from "../../game/match";
import { t } from "../../text/text";
import { linkTo } from "../route";

export function ViewChoice({ match }: { match: Match }) {
  const { roster, over, watching, admission, seating, connection } = match;
  // A daily that is over and still sealed has no body, and cannot be watched.
  if (!roster || !(watching || over?.body)) return null;
  const seated = roster.seats.some((player) => connection.identity.is(player?.key));
  const teams = [...new Set(roster.teams)].sort((a, b) => a - b);
  const choose = (watch: string): void => {
    location.hash = linkTo({ ...admission, watch });
  };
  return (
    <label class="panel viewpoint">
      {seating?.delay && !over ? t("watch.delayed", { count: seating.delay }) : t("watch.view")}
      <select value={admission.watch ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
        {seated && <option value="">{t("watch.own")}</option>}
        {teams.map((team) => (
          <option key={team} value={team}>
            {t("seat.team", { team: team + 1 })}
          </option>
        ))}
        {over && <option value="all">{t("watch.all")}</option>}
      </select>
    </label>
  );
}

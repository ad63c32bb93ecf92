/** Who is in a running match, the way to invite more, and what its host may do about them. */

import { useState } from "preact/hooks";
import type { Match } from "../../game/match";
import type { Player } from "../../net/messages";
import { t } from "../../text/text";
import { useAttempt } from "../hooks";
import { Modal, Problem } from "../widgets";
import { Conduct } from "./conduct";
import { Occupant, Privacy, RemoveButton } from "./seat";
import { Share } from "./share";

export function Players({ match, onClose }: { match: Match; onClose(): void }) {
  const { connection, roster, seating, over } = match;
  const [ticket, setTicket] = useState<{ invite: string; name: string }>();
  const attempt = useAttempt();
  const manages = match.owned && seating?.kind === "casual" && !roster?.rated && !over;
  const handOver = async (seat: number, { name }: Player): Promise<void> =>
    setTicket({ name, invite: (await connection.request("hand_over", { seat })).invite });
  return (
    <Modal title={t("players.title")} onClose={onClose}>
      <ul class="seats">
        {roster?.seats.map((player, seat) => (
          <li key={seat}>
            <Occupant match={match} seat={seat} />
            <Conduct match={match} seat={seat} />
            {manages && player && !player.online && (
              <button type="button" onClick={() => attempt.run(() => handOver(seat, player))}>
                {t("players.handOver")}
              </button>
            )}
            {manages && <RemoveButton match={match} seat={seat} attempt={attempt} />}
          </li>
        ))}
      </ul>
      {!!roster?.watching && <p class="muted">{t("watch.count", { count: roster.watching })}</p>}
      <Problem text={attempt.problem} />
      <Share
        connection={connection}
        route={{ match: match.id, invite: ticket?.invite ?? match.invite }}
        label={ticket ? t("players.ticket", { name: ticket.name }) : t("waiting.link")}
      />
      <Privacy match={match} attempt={attempt} />
      <button type="button" autofocus onClick={onClose}>
        {t("common.close")}
      </button>
    </Modal>
  );
}

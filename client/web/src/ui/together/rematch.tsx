import type { Match } from "../../game/match";
import { t } from "../../text/text";
import { useAttempt } from "../hooks";
import { linkTo } from "../route";
import { Problem } from "../widgets";

export function Rematch({ match: { roster, connection } }: { match: Match }) {
  const attempt = useAttempt();
  const go = async (): Promise<void> => {
    location.hash = linkTo({ match: (await connection.request("rematch")).match });
  };
  if (!roster || roster.seats.length < 2) return null;
  return (
    <>
      <button
        type="button"
        class={roster.rematch ? "hinted" : ""}
        disabled={attempt.busy}
        onClick={() => attempt.run(go)}
      >
        {t(roster.rematch ? "rematch.join" : "rematch.offer")}
      </button>
      <Problem text={attempt.problem} />
    </>
  );
}

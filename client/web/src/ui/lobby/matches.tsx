/** The player's own matches, and those that they could join. */

import { useEffect, useState } from "preact/hooks";
import type { Catalogue } from "../../game/catalogue";
import { playSignal } from "../../game/sound";
import type { Connection } from "../../net/connection";
import type { Listing, Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { useLoaded } from "../hooks";
import { kindName } from "../leaderboard";
import { linkTo } from "../route";
import { useCall } from "../together/call";
import { describeTimer } from "../together/clock";

const REFRESH_MS = 3000;
/** A hidden tab only has to learn that it is the player's turn. */
const HIDDEN_REFRESH_MS = 20_000;

const GROUPS = [
  ["lobby.mine", ({ seated }: Listing) => seated],
  ["lobby.open", ({ seated, state }: Listing) => !seated && state === "waiting"],
  ["lobby.underWay", ({ seated, state }: Listing) => !seated && state === "running"],
] as const;

function MatchRow({ listing, scenarios }: { listing: Listing; scenarios: Scenario[] }) {
  const { match, scenario, state, seated, open, players, taken, seats, turn, awaited } = listing;
  const facts = [
    t(`lobby.${state}`, { taken, seats, turn }),
    listing.kind !== "casual" && kindName(listing.kind),
    listing.private && t("lobby.private"),
    listing.timer && describeTimer(listing.timer),
    players.join(", "),
  ];
  const action = state === "over" ? "lobby.review" : "lobby.resume";
  return (
    <li>
      <div>
        <b>{scenarios.find(({ id }) => id === scenario)?.name ?? scenario}</b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {listing.unsigned && <span class="whose good">{t("lobby.unsigned")}</span>}
        {seated && seats > 1 && awaited.length > 0 && (
          <span class={listing.your_turn ? "whose good" : "whose muted"}>
            {t(listing.your_turn ? "lobby.yourTurn" : "hud.waitingFor", {
              players: awaited.join(", "),
            })}
          </span>
        )}
      </div>
      {(seated || open) && (
        <a class="button" href={linkTo({ match })}>
          {t(seated ? action : "lobby.join")}
        </a>
      )}
      {!seated && listing.spectators && (
        <a class="button" href={linkTo({ match, watch: "0" })}>
          {t("watch.go")}
        </a>
      )}
    </li>
  );
}

export function Matches(props: {
  connection: Connection;
  scenarios: Scenario[];
  catalogue?: Catalogue;
}) {
  const { connection, scenarios, catalogue } = props;
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const refresh = (): void => setTick(tick + 1);
    const timer = setTimeout(refresh, document.hidden ? HIDDEN_REFRESH_MS : REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [tick]);
  const { value } = useLoaded(() => connection.request("list"), [tick, connection.status]);
  const matches = value?.matches ?? [];
  useCall(
    value && matches.some(({ your_turn, seats }) => your_turn && seats > 1),
    () => catalogue && playSignal(catalogue.sound, "called"),
  );
  return (
    <section class="panel matches">
      <h2>{t("lobby.matches")}</h2>
      {value && matches.length === 0 && <p class="muted">{t("lobby.empty")}</p>}
      {GROUPS.filter(([, belongs]) => matches.some(belongs)).map(([title, belongs]) => (
        <section key={title} aria-label={t(title)}>
          <h3>{t(title)}</h3>
          <ul>
            {matches.filter(belongs).map((listing) => (
              <MatchRow key={listing.match} listing={listing} scenarios={scenarios} />
            ))}
          </ul>
        </section>
      ))}
    </section>
  );
}

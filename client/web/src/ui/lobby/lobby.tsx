import { useEffect, useState } from "preact/hooks";
import { fetchScenarios } from "../../net/api";
import type { Connection } from "../../net/connection";
import type { Listing, Scenario } from "../../net/messages";
import { t } from "../../text/text";
import { useLoaded } from "../hooks";
import { matchLink } from "../route";
import { Problem } from "../widgets";
import { Setup } from "./setup";
import { Masthead } from "./welcome";

const REFRESH_MS = 3000;

function MatchRow({ listing, scenarios }: { listing: Listing; scenarios: Scenario[] }) {
  const { match, scenario, state, mine, players, taken, seats, turn } = listing;
  const action = state === "over" ? "lobby.review" : "lobby.resume";
  return (
    <li>
      <div>
        <b>{scenarios.find(({ id }) => id === scenario)?.name ?? scenario}</b>
        <small>
          {[t(`lobby.${state}`, { taken, seats, turn }), players.join(", ")]
            .filter(Boolean)
            .join(" · ")}
        </small>
      </div>
      <a class="button" href={matchLink(match)}>
        {t(mine ? action : "lobby.join")}
      </a>
    </li>
  );
}

function Matches({ connection, scenarios }: { connection: Connection; scenarios: Scenario[] }) {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const matches = useLoaded(() => connection.request("list"), [tick, connection.status]).value
    ?.matches;
  return (
    <section class="panel matches">
      <h2>{t("lobby.matches")}</h2>
      {matches?.length === 0 && <p class="muted">{t("lobby.empty")}</p>}
      <ul>
        {matches?.map((listing) => (
          <MatchRow key={listing.match} listing={listing} scenarios={scenarios} />
        ))}
      </ul>
    </section>
  );
}

export function Lobby({ connection }: { connection: Connection }) {
  const { value: scenarios = [], problem } = useLoaded(
    fetchScenarios,
    connection.status === "lost",
  );
  const [chosenId, setChosenId] = useState("");
  const chosen = scenarios.find(({ id }) => id === chosenId) ?? scenarios[0];
  return (
    <main class="page lobby">
      <Masthead />
      <p class="player">{t("lobby.player", { name: connection.identity.name })}</p>
      <nav class="scenarios" aria-label={t("lobby.scenarios")}>
        {scenarios.map(({ id, name, min_seats: least, max_seats: most }) => (
          <button
            key={id}
            type="button"
            aria-pressed={id === chosen?.id}
            data-scenario={id}
            onClick={() => setChosenId(id)}
          >
            <b>{name}</b>
            <small>{most === 1 ? t("setup.solo") : t("setup.players", { least, most })}</small>
          </button>
        ))}
        <Problem text={problem} />
      </nav>
      {chosen && <Setup key={chosen.id} connection={connection} scenario={chosen} />}
      <Matches connection={connection} scenarios={scenarios} />
    </main>
  );
}

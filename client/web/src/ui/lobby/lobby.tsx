import { useState } from "preact/hooks";
import { fetchScenarios } from "../../net/api";
import type { Connection } from "../../net/connection";
import { t } from "../../text/text";
import { useLoaded } from "../hooks";
import { Saves } from "../saves";
import { Problem } from "../widgets";
import { Matches } from "./matches";
import { Profile } from "./profile";
import { Setup } from "./setup";
import { Masthead } from "./welcome";

export function Lobby({ connection }: { connection: Connection }) {
  const { value: scenarios = [], problem } = useLoaded(
    fetchScenarios,
    connection.status === "lost",
  );
  const [chosenId, setChosenId] = useState("");
  const [profile, setProfile] = useState(false);
  const chosen = scenarios.find(({ id }) => id === chosenId) ?? scenarios[0];
  return (
    <main class="page lobby">
      <Masthead />
      <div class="account">
        <p class="player">{t("lobby.player", { name: connection.identity.name })}</p>
        <button type="button" onClick={() => setProfile(true)}>
          {t("profile.title")}
        </button>
      </div>
      {profile && <Profile connection={connection} onClose={() => setProfile(false)} />}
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
      <div class="stack">
        <Matches connection={connection} scenarios={scenarios} />
        <Saves connection={connection} scenarios={scenarios} />
      </div>
    </main>
  );
}

import { useState } from "preact/hooks";
import { Catalogue } from "../../game/catalogue";
import { fetchScenarios } from "../../net/api";
import type { Connection } from "../../net/connection";
import { t } from "../../text/text";
import { Wordmark } from "../backdrop";
import { Campaigns } from "../campaign/slots";
import { useAttempt, useLoaded } from "../hooks";
import { watchFile } from "../replay/screen";
import { linkTo } from "../route";
import { Saves } from "../saves";
import { SettingsButton } from "../settings/settings";
import { FileButton, Problem } from "../widgets";
import { Matches } from "./matches";
import { Profile } from "./profile";
import { Scenarios } from "./scenarios";
import { Setup } from "./setup";

function Records({ connection, scenario }: { connection: Connection; scenario?: string }) {
  const attempt = useAttempt();
  return (
    <section class="panel stack shelf">
      <h2>{t("lobby.records")}</h2>
      {scenario && (
        <a class="button" href={linkTo({ board: scenario })}>
          {t("board.title")}
        </a>
      )}
      <a class="button" href={linkTo({ player: connection.identity.keyHex })}>
        {t("player.own")}
      </a>
      <FileButton label={t("replay.file")} onFile={(file) => attempt.run(() => watchFile(file))} />
      {connection.admin && (
        <a class="button" href={linkTo({ disputes: "1" })}>
          {t("dispute.list")}
        </a>
      )}
      <Problem text={attempt.problem} />
    </section>
  );
}

export function Lobby({ connection }: { connection: Connection }) {
  const { value: scenarios = [], problem } = useLoaded(
    fetchScenarios,
    connection.status === "lost",
  );
  const { value: catalogue } = useLoaded(
    async () => new Catalogue((await connection.request("catalogue")).catalogue),
    connection.status,
  );
  const [chosenId, setChosenId] = useState("");
  const [profile, setProfile] = useState(false);
  const chosen = scenarios.find(({ id }) => id === chosenId) ?? scenarios[0];
  return (
    <main class="page lobby">
      <header>
        <Wordmark />
        <p class="player">{t("lobby.player", { name: connection.identity.name })}</p>
        <div class="buttons">
          <button type="button" onClick={() => setProfile(true)}>
            {t("profile.title")}
          </button>
          <SettingsButton />
        </div>
      </header>
      {profile && <Profile connection={connection} onClose={() => setProfile(false)} />}
      <Problem text={problem} />
      <Campaigns connection={connection} catalogue={catalogue} />
      <Scenarios
        catalogue={catalogue}
        scenarios={scenarios}
        chosen={chosen}
        onChoose={setChosenId}
      />
      {chosen && <Setup key={chosen.id} connection={connection} scenario={chosen} />}
      <div class="stack">
        <Matches connection={connection} catalogue={catalogue} scenarios={scenarios} />
        <Records
          connection={connection}
          scenario={(chosen?.ranked ? chosen : scenarios.find(({ ranked }) => ranked))?.id}
        />
        <Saves connection={connection} scenarios={scenarios} />
      </div>
    </main>
  );
}

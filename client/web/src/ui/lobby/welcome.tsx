/** The front page: a name, which can be left to chance, and the way into a first match. */

import { useMemo, useState } from "preact/hooks";
import { fetchCampaigns, fetchServer } from "../../net/api";
import type { Connection } from "../../net/connection";
import { emblemModel } from "../../scene/emblem";
import { t } from "../../text/text";
import { Wordmark } from "../backdrop";
import { enterCampaign } from "../campaign/slots";
import { useLoaded } from "../hooks";
import { useScenarios } from "../records/page";
import { SettingsButton } from "../settings/settings";
import { Field, Form, Icon, Picture, Problem } from "../widgets";
import { KeyImport } from "./key";
import { defaultPlan, startMatch } from "./setup";

const MAX_ISLAND_PIXELS = 1024;

function randomName(): string {
  const names = t("name.suggestions").split(" ");
  const below = (limit: number): number => Math.floor(Math.random() * limit);
  return `${names[below(names.length)]} ${1000 + below(9000)}`;
}

/** A match that cannot be made leaves the player in the lobby, whose own button then says why. */
async function onceIn(connection: Connection, start: () => Promise<void>): Promise<void> {
  await connection.until(() => connection.status !== "dialling" && connection.status !== "lost");
  if (connection.status === "online") await start().catch(() => {});
}

function Island() {
  const pixels = useMemo(
    () =>
      Math.min(MAX_ISLAND_PIXELS, Math.round(Math.min(innerWidth, innerHeight) * devicePixelRatio)),
    [],
  );
  return (
    <div class="island">
      <Picture model={emblemModel()} pixels={pixels} />
    </div>
  );
}

/** One who came by a link is `invited`, and goes on to where it leads. */
export function Welcome({ connection, invited }: { connection: Connection; invited: boolean }) {
  const [name, setName] = useState(connection.identity.name);
  const [invite, setInvite] = useState(connection.invite);
  const { status, problem } = connection;
  const suggestion = useMemo(randomName, [problem]);
  const registration = useLoaded(fetchServer, status === "refused").value?.registration;
  const first = useScenarios().find(({ min_seats }) => min_seats === 1);
  const campaign = useLoaded(fetchCampaigns, []).value?.[0];
  const enter = (): void => {
    connection.invite = invite.trim();
    connection.open(name.trim() || suggestion);
  };
  const play = (): void => {
    enter();
    if (first && !invited)
      void onceIn(connection, () => startMatch(connection, defaultPlan(first)));
  };
  const embark = (): void => {
    enter();
    void onceIn(connection, () => enterCampaign(connection));
  };
  const dialling = status === "dialling" || status === "lost";
  return (
    <main class="page home">
      <Island />
      <header>
        <Wordmark />
        <p>{t("app.tagline")}</p>
      </header>
      <Form class="panel stack" onSubmit={play}>
        {registration === "closed" && <p role="status">{t("name.closed")}</p>}
        {registration === "invite" && <p>{t("name.byInvite")}</p>}
        <Field label={t("name.label")}>
          <input
            autocomplete="nickname"
            placeholder={suggestion}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        {registration === "invite" && (
          <Field label={t("name.invite")}>
            <input
              autocomplete="off"
              spellcheck={false}
              maxLength={100}
              value={invite}
              onInput={(event) => setInvite(event.currentTarget.value)}
            />
          </Field>
        )}
        <Problem text={status === "refused" ? problem : ""} />
        <button
          type="submit"
          class="primary grand"
          disabled={dialling}
          data-enter={invited || undefined}
        >
          <Icon name="play" color="currentcolor" />
          <span>
            {t(invited ? "name.submit" : "name.play")}
            {!invited && <small>{first?.name}</small>}
          </span>
        </button>
        {!invited && campaign && (
          <button type="button" disabled={dialling} data-campaign={campaign.id} onClick={embark}>
            <Icon name="flag" color="#9cc8ec" />
            {t("campaign.play", { name: campaign.name })}
          </button>
        )}
        {!invited && (
          <button type="button" disabled={dialling} data-enter onClick={enter}>
            {t("name.lobby")}
          </button>
        )}
        <small>{t("name.note")}</small>
      </Form>
      <footer class="buttons">
        <SettingsButton />
        <KeyImport identity={connection.identity} />
      </footer>
    </main>
  );
}

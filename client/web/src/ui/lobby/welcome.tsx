import { useState } from "preact/hooks";
import { fetchServer } from "../../net/api";
import type { Connection } from "../../net/connection";
import { emblemModel } from "../../scene/emblem";
import { t } from "../../text/text";
import { useLoaded } from "../hooks";
import { SettingsButton } from "../settings/settings";
import { Field, Form, Picture, Problem } from "../widgets";
import { KeyImport } from "./key";

export function Masthead() {
  return (
    <header class="masthead">
      <Picture model={emblemModel()} pixels={512} />
      <div>
        <h1>{t("app.name")}</h1>
        <p>{t("app.tagline")}</p>
      </div>
    </header>
  );
}

export function Welcome({ connection }: { connection: Connection }) {
  const [name, setName] = useState(connection.identity.name);
  const [invite, setInvite] = useState(connection.invite);
  const { status, problem } = connection;
  const registration = useLoaded(fetchServer, status === "refused").value?.registration;
  const submit = (): void => {
    connection.invite = invite.trim();
    connection.open(name.trim());
  };
  const dialling = status === "dialling" || status === "lost";
  return (
    <main class="page narrow">
      <Masthead />
      <Form class="panel stack" onSubmit={submit}>
        {registration === "closed" && <p role="status">{t("name.closed")}</p>}
        {registration === "invite" && <p>{t("name.byInvite")}</p>}
        <Field label={t("name.label")}>
          <input
            autofocus
            required
            autocomplete="nickname"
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
        <button type="submit" class="primary" disabled={dialling}>
          {t("name.submit")}
        </button>
        <small>{t("name.note")}</small>
        <KeyImport identity={connection.identity} />
      </Form>
      <SettingsButton />
    </main>
  );
}

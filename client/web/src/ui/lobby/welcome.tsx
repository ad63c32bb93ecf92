import { useState } from "preact/hooks";
import type { Connection } from "../../net/connection";
import { emblemModel } from "../../scene/emblem";
import { t } from "../../text/text";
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
  const { status, problem } = connection;
  const dialling = status === "dialling" || status === "lost";
  return (
    <main class="page narrow">
      <Masthead />
      <Form class="panel stack" onSubmit={() => connection.open(name.trim())}>
        <Field label={t("name.label")}>
          <input
            autofocus
            required
            autocomplete="nickname"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        <Problem text={status === "refused" ? problem : ""} />
        <button type="submit" class="primary" disabled={dialling}>
          {t("name.submit")}
        </button>
        <small>{t("name.note")}</small>
        <KeyImport identity={connection.identity} />
      </Form>
    </main>
  );
}

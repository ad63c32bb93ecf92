/** Save points: making one in a match, and loading one from the lobby. */

import { useState } from "preact/hooks";
import type { Match } from "../game/match";
import type { Connection } from "../net/connection";
import type { Save, Scenario } from "../net/messages";
import { momentOf, t } from "../text/text";
import { download } from "./download";
import { type Attempt, useAttempt, useLoaded } from "./hooks";
import { linkTo } from "./route";
import { Field, FileButton, Form, Problem, SureButton } from "./widgets";

const MAX_SAVE_MIB = 8;

/** Without an id, it loads what has been uploaded. */
async function load(connection: Connection, save?: string): Promise<void> {
  const { match, invite } = await connection.request("load", { save });
  location.hash = linkTo({ match, invite });
}

async function loadFile(connection: Connection, file: Blob): Promise<void> {
  if (file.size > MAX_SAVE_MIB * 2 ** 20)
    throw new Error(t("saves.tooLarge", { limit: MAX_SAVE_MIB }));
  await connection.upload(new Uint8Array(await file.arrayBuffer()));
  await load(connection);
}

/** Without an id, it downloads the joined match. */
async function downloadSave(connection: Connection, name: string, save?: string): Promise<void> {
  download(`${name}.skepsave`, (await connection.request("download", { save })).file);
}

/** Shows nothing in a match that cannot be saved. */
export function SavePoint({ match }: { match: Match }) {
  const { connection, seating, roster, view } = match;
  const [name, setName] = useState(t("hud.turn", { turn: view?.game.turn ?? 1 }));
  const [kept, setKept] = useState("");
  const attempt = useAttempt();
  const keep = async (): Promise<void> => {
    await connection.request("save", { name: name.trim() });
    setKept(name);
  };
  if (
    match.watching ||
    match.over ||
    seating?.hub ||
    seating?.kind !== "casual" ||
    roster?.teams.some(Boolean)
  )
    return null;
  return (
    <>
      <Form class="entry" onSubmit={() => attempt.run(keep)}>
        <Field label={t("saves.name")}>
          <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </Field>
        <button type="submit" disabled={attempt.busy}>
          {t("saves.save")}
        </button>
        <button type="button" onClick={() => attempt.run(() => downloadSave(connection, name))}>
          {t("saves.download")}
        </button>
      </Form>
      {kept === name && (
        <p class="good" role="status">
          {t("saves.kept")}
        </p>
      )}
      <Problem text={attempt.problem} />
    </>
  );
}

interface Shelf {
  connection: Connection;
  scenarios: Scenario[];
}

function SaveRow(props: Shelf & { entry: Save; attempt: Attempt }) {
  const { connection, scenarios, attempt } = props;
  const { save, name, scenario, turn, saved } = props.entry;
  const facts = [
    scenarios.find(({ id }) => id === scenario)?.name ?? scenario,
    t("hud.turn", { turn }),
    momentOf(saved),
  ];
  return (
    <li>
      <div>
        <b>
          <bdi>{name}</bdi>
        </b>
        <small>{facts.join(" · ")}</small>
        <span class="buttons">
          <button type="button" onClick={() => attempt.run(() => load(connection, save))}>
            {t("saves.load")}
          </button>
          <button
            type="button"
            onClick={() => attempt.run(() => downloadSave(connection, name, save))}
          >
            {t("saves.download")}
          </button>
          <SureButton
            label={t("saves.forget")}
            sureLabel={t("saves.forgetSure")}
            onSure={() => attempt.run(() => connection.request("forget", { save }))}
          />
        </span>
      </div>
    </li>
  );
}

export function Saves(props: Shelf) {
  const { connection } = props;
  const attempt = useAttempt();
  const { value } = useLoaded(() => connection.request("saves"), [attempt.busy, connection.status]);
  return (
    <section class="panel stack matches saves">
      <h2>{t("saves.title")}</h2>
      {value?.saves.length === 0 && <p class="muted">{t("saves.empty")}</p>}
      <ul>
        {value?.saves.map((entry) => (
          <SaveRow key={entry.save} {...props} entry={entry} attempt={attempt} />
        ))}
      </ul>
      <Problem text={attempt.problem} />
      <FileButton
        label={t("saves.loadFile")}
        onFile={(file) => attempt.run(() => loadFile(connection, file))}
      />
    </section>
  );
}

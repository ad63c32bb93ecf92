/** The menu, the questions that some commands ask, and the sandbox's export. */

import { useState } from "preact/hooks";
import { type Binding, keycap } from "../../game/keys";
import { asks, offerLabel, subjectOf } from "../../game/offers";
import type { Hex } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { type TextKey, t } from "../../text/text";
import { download } from "../download";
import { useAttempt } from "../hooks";
import { LOBBY_LINK } from "../route";
import { SavePoint } from "../saves";
import { SettingsButton } from "../settings/settings";
import { Field, Form, Modal, Problem, Select, SureButton } from "../widgets";
import { usePlay } from "./context";
import { canRestart, restart } from "./splits";

const keys = (...bindings: Binding[]): string[] => bindings.map(keycap);

const controls = (): [keys: string[], TextKey][] => [
  [[t("help.clickKey")], "help.click"],
  [keys("cancel"), "help.cancel"],
  [keys("build", "train", "research"), "help.menus"],
  [keys("choice1", "choice9"), "help.choose"],
  [keys("rotate"), "help.rotate"],
  [keys("nextIdle"), "hud.nextIdle"],
  [keys("undo"), "help.undo"],
  [keys("endTurn"), "help.endTurn"],
  [keys("skipTurns"), "hud.skip"],
  [keys("panUp", "panLeft", "panDown", "panRight"), "help.pan"],
  [keys("turnLeft", "turnRight"), "help.turn"],
  [keys("zoomIn", "zoomOut"), "help.zoom"],
  [keys("home"), "help.home"],
  [keys("chat", "ping"), "help.talk"],
  [keys("restart"), "help.restart"],
];

export function Menu({ onClose }: { onClose(): void }) {
  const { controller, colony } = usePlay();
  const resign = controller.offersOf("resign").find((offer) => !offer.refusal);
  const attempt = useAttempt();
  const askToResign = (): void => {
    onClose();
    controller.perform("resign");
  };
  return (
    <Modal title={t("help.title")} onClose={onClose}>
      <dl class="controls">
        {controls().map(([caps, text]) => (
          <div key={text}>
            <dt>
              {caps.map((cap) => (
                <kbd key={cap}>{cap}</kbd>
              ))}
            </dt>
            <dd>{t(text)}</dd>
          </div>
        ))}
      </dl>
      <SettingsButton />
      <SavePoint match={colony.match} />
      <Problem text={attempt.problem} />
      <div class="buttons">
        {canRestart(colony.match) && (
          <SureButton
            label={t("splits.startOver")}
            sureLabel={t("splits.startOverSure")}
            onSure={() => attempt.run(() => restart(colony.match))}
          />
        )}
        {resign && (
          <button
            type="button"
            data-cmd={JSON.stringify(resign.cmd)}
            data-aimed={false}
            onClick={askToResign}
          >
            {offerLabel(colony, resign)}
          </button>
        )}
        <a class="button" href={LOBBY_LINK}>
          {t("common.lobby")}
        </a>
        <button type="button" class="primary" autofocus onClick={onClose}>
          {t("common.close")}
        </button>
      </div>
    </Modal>
  );
}

function Choice({ busy, onCancel }: { busy?: boolean; onCancel(): void }) {
  return (
    <div class="buttons">
      <button type="button" onClick={onCancel}>
        {t("common.cancel")}
      </button>
      <button type="submit" class="primary" disabled={busy}>
        {t("common.confirm")}
      </button>
    </div>
  );
}

/** It stays open when the server refuses, so that what was typed can be corrected. */
export function Question({ offer }: { offer: Offer }) {
  const { controller, colony } = usePlay();
  const [text, setText] = useState("");
  const name = offerLabel(colony, offer);
  const typed = asks(offer, "text");
  const cancel = (): void => controller.cancel();
  return (
    <Modal title={typed ? name : t("offer.confirm", { name })} onClose={cancel}>
      <Form class="stack" onSubmit={() => controller.answer(typed ? text : undefined)}>
        <p>{subjectOf(colony, offer).about}</p>
        {typed && (
          <input
            required
            aria-label={name}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        )}
        <Problem text={controller.toast} />
        <Choice onCancel={cancel} />
      </Form>
    </Modal>
  );
}

export function Export({ onClose }: { onClose(): void }) {
  const { controller, colony } = usePlay();
  const [what, setWhat] = useState("scenario");
  const [id, setId] = useState("my-island");
  const [radius, setRadius] = useState(3);
  const attempt = useAttempt();
  const save = async (tile?: Hex): Promise<void> => {
    const { file } = await colony.match.connection.request("export", {
      what,
      name: id,
      tile,
      radius: tile && radius,
    });
    download(`${id}.json`, file);
  };
  const submit = async (): Promise<void> => {
    if (what === "scenario") await save();
    else controller.pick({ prompt: t("export.centre"), radius, done: save });
    onClose();
  };
  return (
    <Modal title={t("export.open")} onClose={onClose}>
      <Form class="stack" onSubmit={() => attempt.run(submit)}>
        <Select
          label={t("export.what")}
          value={what}
          choices={(["scenario", "prefab"] as const).map((kind) => ({
            id: kind,
            name: t(`export.${kind}`),
          }))}
          onChange={setWhat}
        />
        <Field label={t("export.id")}>
          <input required value={id} onInput={(event) => setId(event.currentTarget.value)} />
        </Field>
        {what === "prefab" && (
          <Field label={t("export.radius")}>
            <input
              required
              type="number"
              min={0}
              max={32}
              value={radius}
              onInput={(event) => setRadius(event.currentTarget.valueAsNumber)}
            />
          </Field>
        )}
        <Problem text={attempt.problem} />
        <Choice busy={attempt.busy} onCancel={onClose} />
      </Form>
    </Modal>
  );
}

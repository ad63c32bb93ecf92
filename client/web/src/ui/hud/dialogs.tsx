/** The menu, the questions that some commands ask, and the sandbox's export. */

import { useState } from "preact/hooks";
import { asks, offerLabel, subjectOf } from "../../game/offers";
import type { Hex } from "../../generated/schema";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { Terms } from "../campaign/altar";
import { download } from "../download";
import { useAttempt } from "../hooks";
import { LOBBY_LINK } from "../route";
import { SavePoint } from "../saves";
import { SettingsButton } from "../settings/settings";
import { Check, Field, Form, Modal, Problem, Select, SureButton } from "../widgets";
import { usePlay } from "./context";
import { Controls } from "./controls";
import { canRestart, restart } from "./splits";

export function Menu({ onClose }: { onClose(): void }) {
  const { controller, colony, coach } = usePlay();
  const resign = controller.offersOf("resign").find((offer) => !offer.refusal);
  const attempt = useAttempt();
  const askToResign = (): void => {
    onClose();
    controller.perform("resign");
  };
  return (
    <Modal title={t("hud.menu")} class="menu" onClose={onClose}>
      <div class="halves">
        <div class="stack">
          <button type="button" class="primary" autofocus onClick={onClose}>
            {t("menu.resume")}
          </button>
          <SettingsButton />
          {coach.offered && (
            <Check
              label={t("coach.wanted")}
              checked={coach.active}
              onChange={(on) => coach.setWanted(on)}
            />
          )}
          <SavePoint match={colony.match} />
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
          <Problem text={attempt.problem} />
        </div>
        <Controls />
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
        <Terms bargain={subjectOf(colony, offer)} />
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

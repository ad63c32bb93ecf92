import { useState } from "preact/hooks";
import type { Connection } from "../../net/connection";
import { t } from "../../text/text";
import { useAttempt } from "../hooks";
import { Field, Form, Modal, Problem } from "../widgets";
import { KeyTools } from "./key";

function Rename({ connection }: { connection: Connection }) {
  const [name, setName] = useState(connection.identity.name);
  const attempt = useAttempt();
  const unchanged = name.trim() === connection.identity.name;
  return (
    <>
      <Form class="entry" onSubmit={() => attempt.run(() => connection.rename(name.trim()))}>
        <Field label={t("profile.name")}>
          <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </Field>
        <button type="submit" disabled={unchanged || attempt.busy}>
          {t("profile.rename")}
        </button>
      </Form>
      <Problem text={attempt.problem} />
    </>
  );
}

export function Profile({ connection, onClose }: { connection: Connection; onClose(): void }) {
  return (
    <Modal title={t("profile.title")} onClose={onClose}>
      <Rename connection={connection} />
      <KeyTools connection={connection} />
      <button type="button" onClick={onClose}>
        {t("common.close")}
      </button>
    </Modal>
  );
}

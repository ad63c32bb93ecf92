/** Backing the player's key up, and moving it between devices. */

import { useState } from "preact/hooks";
import type { Connection } from "../../net/connection";
import { type Identity, parseSecret, readKeyFile } from "../../net/identity";
import { t } from "../../text/text";
import { download } from "../download";
import { useAttempt } from "../hooks";
import { Share } from "../together/share";
import { FileButton, Modal, Problem } from "../widgets";

function saveKey(identity: Identity): void {
  download("skep.key", `${identity.secretHex}\n`);
  identity.noteCopied();
}

/** Shown before a ranked run, until the key has a copy. */
export function BackupAdvice({ identity }: { identity: Identity }) {
  const [saved, setSaved] = useState(false);
  const save = (): void => {
    saveKey(identity);
    setSaved(true);
  };
  if (saved || identity.copied) return null;
  return (
    <div class="caution inline">
      <p>{t("key.advice")}</p>
      <button type="button" onClick={save}>
        {t("key.save")}
      </button>
    </div>
  );
}

/** Asks before this browser takes another key, and sees that the old one is not lost. */
export function Adoption(props: { identity: Identity; secret: string; onClose(): void }) {
  const { identity, secret, onClose } = props;
  const [saved, setSaved] = useState(identity.copied);
  const attempt = useAttempt();
  const replaces = identity.name && secret !== identity.secretHex;
  const adopt = async (): Promise<void> => {
    identity.replaceWith(parseSecret(secret));
    location.reload();
  };
  const save = (): void => {
    saveKey(identity);
    setSaved(true);
  };
  return (
    <Modal title={t("key.adoptTitle")} onClose={onClose}>
      <p>{t("key.adoptAbout")}</p>
      {replaces && (
        <div class="caution inline">
          <p>{t("key.replaces", { name: identity.name })}</p>
          <button type="button" onClick={save}>
            {t("key.saveOld")}
          </button>
        </div>
      )}
      <Problem text={attempt.problem} />
      <div class="buttons">
        <button type="button" autofocus onClick={onClose}>
          {t("common.cancel")}
        </button>
        <button
          type="button"
          class="primary"
          disabled={!!replaces && !saved}
          onClick={() => attempt.run(adopt)}
        >
          {t("key.adopt")}
        </button>
      </div>
    </Modal>
  );
}

export function KeyImport({ identity }: { identity: Identity }) {
  const [secret, setSecret] = useState("");
  const attempt = useAttempt();
  return (
    <>
      <FileButton
        label={t("key.load")}
        onFile={(file) => attempt.run(async () => setSecret(await readKeyFile(file)))}
      />
      <Problem text={attempt.problem} />
      {secret && <Adoption identity={identity} secret={secret} onClose={() => setSecret("")} />}
    </>
  );
}

export function KeyTools({ connection }: { connection: Connection }) {
  const { identity } = connection;
  const [shown, setShown] = useState(false);
  return (
    <>
      <p>{t("key.about")}</p>
      <div class="buttons">
        <button type="button" onClick={() => saveKey(identity)}>
          {t("key.save")}
        </button>
        <button type="button" aria-expanded={shown} onClick={() => setShown(!shown)}>
          {t("key.show")}
        </button>
        <KeyImport identity={identity} />
      </div>
      {shown && (
        <Share connection={connection} route={{ key: identity.secretHex }} label={t("key.link")} />
      )}
    </>
  );
}

import type { Connection } from "../../net/connection";
import { t } from "../../text/text";
import { Modal } from "../widgets";
import { KeyTools } from "./key";

export function Profile({ connection, onClose }: { connection: Connection; onClose(): void }) {
  return (
    <Modal title={t("profile.title")} onClose={onClose}>
      <KeyTools connection={connection} />
      <button type="button" onClick={onClose}>
        {t("common.close")}
      </button>
    </Modal>
  );
}

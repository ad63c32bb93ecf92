/** The frame of what a station opens. */

import type { ComponentChildren } from "preact";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { Stores } from "../hud/top";
import { Icon, Modal, Problem } from "../widgets";

/** Its class is `NAME-sheet`. It shows the stores, and why a command was refused. */
export function StationSheet(props: { name: string; title: string; children: ComponentChildren }) {
  const { controller, show } = usePlay();
  const close = (): void => show();
  const corner = (
    <>
      <Stores />
      <button type="button" class="iconic" aria-label={t("common.close")} onClick={close}>
        <Icon name="cross" />
      </button>
    </>
  );
  return (
    <Modal title={props.title} class={`sheet ${props.name}-sheet`} corner={corner} onClose={close}>
      {props.children}
      <Problem text={controller.toast} />
    </Modal>
  );
}

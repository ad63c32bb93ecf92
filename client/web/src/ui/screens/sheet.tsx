/** The frame of the large screens that cover the board. */

import type { ComponentChildren } from "preact";
import type { Binding } from "../../game/keys";
import { t } from "../../text/text";
import { useBindings } from "../hooks";
import { CoachCard } from "../hud/coach";
import { usePlay } from "../hud/context";
import { Stores } from "../hud/top";
import { Icon, Modal, Problem } from "../widgets";

export function isPlainKey({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey;
}

/** The key that opened it closes it. With `stores`, it shows what the colony has to spend. */
export function Sheet(props: {
  name: Binding;
  title: string;
  stores?: boolean;
  children: ComponentChildren;
}) {
  const { controller, show, screen } = usePlay();
  const close = (): void => show();
  useBindings({ [props.name]: close }, isPlainKey);
  const corner = (
    <>
      {props.stores && <Stores />}
      <button type="button" class="iconic" aria-label={t("common.close")} onClick={close}>
        <Icon name="cross" />
      </button>
    </>
  );
  return (
    <Modal title={props.title} class={`sheet ${props.name}-sheet`} corner={corner} onClose={close}>
      {screen === "research" && <CoachCard />}
      {props.children}
      <Problem text={controller.toast} />
    </Modal>
  );
}

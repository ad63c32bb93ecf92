/** The frame of the large screens that cover the board. */

import type { ComponentChildren } from "preact";
import type { Binding } from "../../game/keys";
import { t } from "../../text/text";
import { useBindings } from "../hooks";
import { CoachCard } from "../hud/coach";
import { usePlay } from "../hud/context";
import { Stores } from "../hud/top";
import { Icon, Modal, Problem } from "../widgets";

export interface Frame {
  name: string;
  title: string;
  stores?: boolean;
  children: ComponentChildren;
}

export function isPlainKey({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey;
}

/** Its class is `NAME-sheet`. It says why a command was refused, and with `stores` what can be spent. */
export function SheetFrame(props: Frame) {
  const { controller, show } = usePlay();
  const close = (): void => show();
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
      {props.children}
      <Problem text={controller.toast} />
    </Modal>
  );
}

/** The key that opened it closes it. */
export function Sheet(props: Frame & { name: Binding }) {
  const { show, screen } = usePlay();
  useBindings({ [props.name]: () => show() }, isPlainKey);
  return (
    <SheetFrame {...props}>
      {screen === "research" && <CoachCard />}
      {props.children}
    </SheetFrame>
  );
}

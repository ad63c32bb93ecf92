/** Explanations that appear beside what they explain. tips.ts says when. */

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { IconName } from "../../game/icons";
import { type Binding, keycap } from "../../game/keys";
import { ownTip } from "../tips";
import { Icon } from "../widgets";

const GAP = 8;

function placeBeside(tip: HTMLElement, owner: DOMRect): void {
  const left = owner.left + (owner.width - tip.offsetWidth) / 2;
  const above = owner.top - tip.offsetHeight - GAP;
  const below = Math.min(owner.bottom + GAP, innerHeight - tip.offsetHeight - GAP);
  tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${above > GAP ? above : below}px`;
}

/** Put it inside the element that it explains, which the Tab key then reaches. */
export function Tip({ title, children }: { title?: string; children?: ComponentChildren }) {
  const self = useRef<HTMLSpanElement>(null);
  const id = useId();
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => {
    const owner = self.current?.parentElement;
    if (!owner) return;
    if (owner.tabIndex < 0) owner.tabIndex = 0;
    owner.setAttribute("aria-describedby", id);
    return ownTip(owner, setShown);
  }, []);
  useLayoutEffect(() => {
    const tip = self.current;
    if (!tip?.isConnected || !tip.parentElement) return;
    // As a popover it is above every dialog, and no panel clips it.
    tip.togglePopover(shown);
    if (shown) placeBeside(tip, tip.parentElement.getBoundingClientRect());
  });
  // It describes its owner, and is hidden so as to be no part of the owner's name.
  return (
    <span ref={self} id={id} class="tip" role="tooltip" popover="manual" aria-hidden="true">
      {shown && title && <b>{title}</b>}
      {shown && children}
    </span>
  );
}

/** A button with no words on it. Its label is in its tip. */
export function IconButton(props: {
  icon: IconName;
  label: string;
  class?: string;
  binding?: Binding;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  /** What its tip says under the label. */
  about?: string;
  count?: number;
  onClick(): void;
}) {
  return (
    <button
      type="button"
      class={`iconic ${props.class ?? ""}`}
      aria-label={props.label}
      aria-disabled={props.disabled}
      aria-expanded={props.expanded}
      aria-pressed={props.pressed}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
      {props.binding && <kbd>{keycap(props.binding)}</kbd>}
      {!!props.count && <i class="count">{props.count}</i>}
      <Tip title={props.label}>{props.about}</Tip>
    </button>
  );
}

/** Explanations that appear beside whatever has the cursor or the focus. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const GAP = 8;

/** Put it inside the element that it explains. */
export function Tip({ title, children }: { title?: string; children?: ComponentChildren }) {
  const self = useRef<HTMLSpanElement>(null);
  const [shown, setShown] = useState(false);
  useLayoutEffect(() => {
    const owner = self.current?.parentElement;
    for (const type of ["pointerenter", "focus"])
      owner?.addEventListener(type, () => setShown(true));
    for (const type of ["pointerleave", "blur"])
      owner?.addEventListener(type, () => setShown(false));
  }, []);
  useLayoutEffect(() => {
    const tip = self.current;
    const owner = shown && tip?.parentElement?.getBoundingClientRect();
    if (!tip || !owner) return;
    const left = owner.left + (owner.width - tip.offsetWidth) / 2;
    const above = owner.top - tip.offsetHeight - GAP;
    tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - tip.offsetWidth - GAP))}px`;
    tip.style.top = `${above > GAP ? above : owner.bottom + GAP}px`;
  });
  return (
    <span ref={self} class="tip" role="tooltip" hidden={!shown}>
      {shown && title && <b>{title}</b>}
      {shown && children}
    </span>
  );
}

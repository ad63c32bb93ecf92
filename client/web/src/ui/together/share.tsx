/** A link for another device: as text, and as a QR code. */

import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import type { Connection } from "../../net/connection";
import { t } from "../../text/text";
import { linkTo, type Route } from "../route";
import { Field } from "../widgets";

const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
/** The margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: QUIET_ZONE }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("share.code")}>
      <path d={squares.join("")} />
    </svg>
  );
}

export function Share(props: { connection: Connection; route: Route; label: string }) {
  const { href, hostname } = new URL(linkTo(props.route), props.connection.publicUrl);
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = (): void => {
    field.current?.select();
    // navigator.clipboard is missing from a page on plain http.
    if (document.execCommand("copy")) setCopied(href);
  };
  return (
    <div class="stack share">
      <QrCode text={href} />
      <div class="inline">
        <Field label={props.label}>
          <input ref={field} readOnly value={href} onFocus={() => field.current?.select()} />
        </Field>
        <button type="button" onClick={copy}>
          {t(copied === href ? "share.copied" : "share.copy")}
        </button>
      </div>
      {LOOPBACK.test(hostname) && <p class="caution">{t("share.loopback")}</p>}
    </div>
  );
}

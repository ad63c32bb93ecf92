/** How the page shows what the server's operator and admins do. */

import type { Connection } from "../net/connection";
import { type TextKey, t } from "../text/text";
import { Wordmark } from "./backdrop";
import { useChanges } from "./hooks";
import { useUpgrade } from "./upgrade";
import { Problem } from "./widgets";

export function Banners({ connection }: { connection: Connection }) {
  const { notices } = connection;
  const outdated = useUpgrade(connection);
  useChanges(notices);
  return (
    <div class="banners" aria-live="polite">
      {notices.shown.map((notice) => (
        <div key={notice} class="banner">
          <p>
            {notice.kind === "announce" && <b>{t("notice.announce")} </b>}
            <bdi>{notice.text}</bdi>
          </p>
          <button type="button" onClick={() => notices.close(notice)}>
            {t("common.close")}
          </button>
        </div>
      ))}
      {outdated && (
        <div class="banner">
          <p>{t("notice.outdated")}</p>
          <button type="button" onClick={() => location.reload()}>
            {t("notice.reload")}
          </button>
        </div>
      )}
    </div>
  );
}

export function Dismissed({ connection }: { connection: Connection }) {
  const { kind = "kick", text } = connection.dismissal ?? {};
  return (
    <main class="page narrow">
      <Wordmark />
      <section class="panel stack dismissed">
        <h2>{t(`dismissed.${kind}` as TextKey)}</h2>
        <Problem text={text} />
        <button type="button" onClick={() => connection.open(connection.identity.name)}>
          {t(kind === "erase" ? "dismissed.anew" : "dismissed.retry")}
        </button>
      </section>
    </main>
  );
}

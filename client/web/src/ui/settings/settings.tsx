/** The settings screen. Each change takes effect at once, so there is nothing to confirm. */

import { useState } from "preact/hooks";
import { keymap } from "../../game/keys";
import { SETTING_GROUPS, type SettingGroup, settings } from "../../game/settings";
import { t } from "../../text/text";
import { Modal } from "../widgets";
import { Bindings } from "./bindings";
import { SettingRow } from "./controls";

type Page = SettingGroup | "keys";

const PAGES: Page[] = [...(Object.keys(SETTING_GROUPS) as SettingGroup[]), "keys"];

export function SettingsDialog({ onClose }: { onClose(): void }) {
  const [page, setPage] = useState<Page>("general");
  const [news, setNews] = useState("");
  const [resetting, setResetting] = useState(false);
  const turnTo = (next: Page): void => {
    setPage(next);
    setNews("");
  };
  const reset = (): void => {
    setResetting(!resetting);
    if (!resetting) return;
    if (page === "keys") keymap.reset();
    else settings.reset(SETTING_GROUPS[page]);
    setNews(t("settings.wasReset"));
  };
  return (
    <Modal title={t("settings.title")} class="settings" onClose={onClose}>
      <nav aria-label={t("settings.title")}>
        {PAGES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === page}
            onClick={() => turnTo(name)}
          >
            {t(`settings.page.${name}`)}
          </button>
        ))}
      </nav>
      <div key={page} class="settings-page">
        {page === "keys" ? (
          <Bindings tell={setNews} />
        ) : (
          SETTING_GROUPS[page].map((name) => <SettingRow key={name} name={name} />)
        )}
      </div>
      <p class={news ? "settings-news" : "settings-news muted"} role="status">
        {news || t(page === "keys" ? "keys.about" : "settings.about")}
      </p>
      <footer>
        <button type="button" onClick={reset} onBlur={() => setResetting(false)}>
          {t(resetting ? "settings.resetSure" : "settings.reset")}
        </button>
        <button type="button" class="primary" onClick={onClose}>
          {t("settings.done")}
        </button>
      </footer>
    </Modal>
  );
}

/** A button that opens the settings, for any page or dialog. */
export function SettingsButton(props: { class?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={props.class} onClick={() => setOpen(true)}>
        {t("settings.title")}
      </button>
      {open && <SettingsDialog onClose={() => setOpen(false)} />}
    </>
  );
}

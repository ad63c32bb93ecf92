import { useLayoutEffect } from "preact/hooks";
import { layout, watchLayout } from "../../game/keycaps";
import { keymap } from "../../game/keys";
import { settings } from "../../game/settings";
import { useChanges } from "../hooks";

function takeUpOtherTab({ key }: StorageEvent): void {
  if (key?.startsWith("skep.settings.")) settings.reload();
  if (key === "skep.keys") keymap.reload();
}

/** For the root component: renders the whole page again when a setting or a key binding changes. */
export function useSettings(): void {
  const language = settings.get("language");
  useChanges(settings);
  useChanges(keymap);
  useChanges(layout);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  useLayoutEffect(() => {
    const life = new AbortController();
    addEventListener("storage", takeUpOtherTab, { signal: life.signal });
    watchLayout(life.signal);
    return () => life.abort();
  }, []);
}

import { useLayoutEffect } from "preact/hooks";
import { settings } from "../../game/settings";
import { useChanges } from "../hooks";

/** For the root component: renders the whole page again when a setting or a key binding changes. */
export function useSettings(): void {
  const language = settings.get("language");
  useChanges(settings);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
}

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../text/text";

/** Shows in the tab's title that it is the player's turn, and chimes when that becomes so. */
export function useCall(called: boolean | undefined, chime: () => void): void {
  const before = useRef(called);
  useLayoutEffect(() => {
    if (called && before.current === false) chime();
    before.current = called;
    document.title = t(called ? "hud.yourTurn" : "app.name");
    return () => {
      document.title = t("app.name");
    };
  }, [called]);
}

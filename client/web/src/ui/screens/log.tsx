/** Everything that has happened, the latest turn first. */

import { useState } from "preact/hooks";
import { type LogLine, lineOf, THEMES, type Theme } from "../../game/log";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { Icon, Switcher } from "../widgets";
import { Sheet } from "./sheet";

/** One that happened somewhere is a button, which looks there. */
export function EventLine({ line: { text, tone, icon, at } }: { line: LogLine }) {
  const { controller, show } = usePlay();
  const face = (
    <>
      <span class={tone}>
        <Icon name={icon} />
      </span>
      <span>{text}</span>
    </>
  );
  if (!at) return <span class="event">{face}</span>;
  const look = (): void => {
    show();
    controller.focus.notify(at);
  };
  return (
    <button type="button" class="event plain" onClick={look}>
      {face}
      <Icon name="pin" />
    </button>
  );
}

export function LogScreen() {
  const { colony, chronicle } = usePlay();
  const [theme, setTheme] = useState<Theme | "all">("all");
  const lines = chronicle.news
    .map((news) => lineOf(colony, news))
    .filter((line) => theme === "all" || line.theme === theme);
  const turns = [...new Set(lines.map(({ turn }) => turn))].reverse();
  return (
    <Sheet name="log" title={t("hud.log")}>
      <Switcher
        label={t("log.filter")}
        value={theme}
        choices={(["all", ...THEMES] as const).map((id) => ({ id, name: t(`log.${id}`) }))}
        onChange={setTheme}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to scroll it. */}
      <div class="scroller" tabIndex={0}>
        {turns.length === 0 && <p class="muted">{t("log.empty")}</p>}
        {turns.map((turn) => (
          <section key={turn} class="chapter">
            <h3>{t("hud.turn", { turn })}</h3>
            <ol>
              {lines
                .filter((line) => line.turn === turn)
                .map((line, place) => (
                  <li key={place}>
                    <EventLine line={line} />
                  </li>
                ))}
            </ol>
          </section>
        ))}
      </div>
    </Sheet>
  );
}

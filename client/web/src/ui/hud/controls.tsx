/** The menu's list of controls: the keys as they are bound, or on a touch screen the gestures. */

import { type Binding, keycap } from "../../game/keys";
import { type TextKey, t } from "../../text/text";
import { useMedia } from "../hooks";

const KEYS: [TextKey, ...Binding[]][] = [
  ["help.cancel", "cancel"],
  ["help.menus", "build", "train", "research"],
  ["help.screens", "colony", "log"],
  ["help.choose", "choice1", "choice9"],
  ["help.rotate", "rotate"],
  ["hud.nextIdle", "nextIdle"],
  ["help.undo", "undo"],
  ["help.endTurn", "endTurn"],
  ["hud.skip", "skipTurns"],
  ["help.cursor", "cursorUp", "cursorLeft", "cursorDown", "cursorRight"],
  ["help.confirm", "confirm"],
  ["help.pan", "panUp", "panLeft", "panDown", "panRight"],
  ["help.turn", "turnLeft", "turnRight"],
  ["help.zoom", "zoomIn", "zoomOut"],
  ["help.home", "home", "overview"],
  ["help.talk", "chat", "ping"],
  ["help.restart", "restart"],
];

const GESTURES = ["tap", "again", "hold", "drag", "pinch"] as const;

type Row = [caps: string[], text: string];

const keyRows = (): Row[] => [
  [[t("help.clickKey")], t("help.click")],
  ...KEYS.map(([text, ...bindings]): Row => [bindings.map(keycap), t(text)]),
];

const touchRows = (): Row[] =>
  GESTURES.map((name) => [[t(`touch.${name}`)], t(`touch.${name}About`)]);

export function Controls() {
  const rows = useMedia("(pointer: coarse)") ? touchRows() : keyRows();
  return (
    <section class="tray">
      <h3>{t("help.title")}</h3>
      <dl class="controls">
        {rows.map(([caps, text]) => (
          <div key={text}>
            <dt>
              {caps.map((cap, place) => (
                <kbd key={place}>{cap}</kbd>
              ))}
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

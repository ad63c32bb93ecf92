/** One row for a setting, with the control that its type calls for. */

import { SETTINGS, type Setting, type Spec, settings, type Value } from "../../game/settings";
import { type Language, languageName } from "../../text/languages";
import { isTextKey, percent, type TextKey, t } from "../../text/text";

const PERCENT_STEP = 5;

function choiceName(name: Setting, choice: string): string {
  if (name === "language") return languageName(choice as Language);
  return t(`setting.${name}.${choice}` as TextKey);
}

function Control({ name, id, about }: { name: Setting; id: string; about?: string }) {
  const spec: Spec = SETTINGS[name];
  const value = settings.get(name);
  const set = (chosen: unknown): void => settings.set(name, chosen as Value<Setting>);
  if (spec.type === "switch")
    return (
      <input
        id={id}
        type="checkbox"
        class="switch"
        aria-describedby={about}
        checked={value === true}
        onChange={(event) => set(event.currentTarget.checked)}
      />
    );
  if (spec.type === "choice")
    return (
      <select
        id={id}
        aria-describedby={about}
        value={String(value)}
        onChange={(event) => set(event.currentTarget.value)}
      >
        {spec.choices.map((choice) => (
          <option key={choice} value={choice}>
            {choiceName(name, choice)}
          </option>
        ))}
      </select>
    );
  return (
    <span class="slider">
      <input
        id={id}
        type="range"
        min={spec.least}
        max={spec.most}
        step={PERCENT_STEP}
        aria-describedby={about}
        aria-valuetext={percent(Number(value))}
        value={Number(value)}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{percent(Number(value))}</span>
    </span>
  );
}

export function SettingRow({ name }: { name: Setting }) {
  const id = `setting-${name}`;
  const about = `setting.${name}.about`;
  return (
    <div class="setting">
      <div>
        <label for={id}>{t(`setting.${name}`)}</label>
        {isTextKey(about) && <small id={`${id}-about`}>{t(about)}</small>}
      </div>
      <Control name={name} id={id} about={isTextKey(about) ? `${id}-about` : undefined} />
    </div>
  );
}

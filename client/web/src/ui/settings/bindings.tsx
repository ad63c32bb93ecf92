/** The list of key bindings. A slot that has been clicked takes the next key that is pressed. */

import { useState } from "preact/hooks";
import { labelOf } from "../../game/keycaps";
import {
  type Binding,
  CHOICES,
  canBind,
  type Displaced,
  KEY_GROUPS,
  KEYS_PER_BINDING,
  type KeyGroup,
  keymap,
} from "../../game/keys";
import { type TextKey, t } from "../../text/text";

/** Says what a key press came to. */
type Tell = (news: string) => void;

function bindingName(binding: Binding): string {
  const place = CHOICES.indexOf(binding);
  return place < 0 ? t(`bind.${binding}` as TextKey) : t("bind.choice", { number: place + 1 });
}

function describe(displaced: Displaced[]): string {
  const sentences = displaced.map(({ binding, exchange }) => {
    const name = bindingName(binding);
    if (exchange) return t("keys.swapped", { name, key: labelOf(exchange) });
    return t(keymap.keysOf(binding).length ? "keys.taken" : "keys.bare", { name });
  });
  return sentences.join(" ");
}

function Slot({ binding, slot, tell }: { binding: Binding; slot: number; tell: Tell }) {
  const [listening, setListening] = useState(false);
  const code = keymap.keysOf(binding)[slot];
  const name = bindingName(binding);
  const listen = (on: boolean): void => {
    setListening(on);
    tell(on ? t("keys.prompt", { name }) : "");
  };
  const click = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    // Safari gives a clicked button no focus.
    currentTarget.focus();
    listen(!listening);
  };
  const press = (event: KeyboardEvent): void => {
    if (!listening || event.code === "Tab") return;
    // Or else Escape would close the dialog, and the game's own listeners would hear the key.
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (!canBind(event.code) || event.ctrlKey || event.metaKey || event.altKey) {
      tell(t("keys.reserved"));
      return;
    }
    listen(false);
    if (event.code === "Delete") keymap.unbind(binding, slot);
    else if (event.code !== "Escape") tell(describe(keymap.bind(binding, slot, event.code)));
  };
  const key = code ? labelOf(code) : t("keys.none");
  return (
    <button
      type="button"
      class={code ? "slot" : "slot empty"}
      aria-label={t(slot ? "keys.second" : "keys.first", { name, key })}
      aria-pressed={listening}
      onClick={click}
      onKeyDown={press}
      onBlur={() => listening && listen(false)}
    >
      {listening ? "…" : code ? key : "–"}
    </button>
  );
}

function BindingRow({ binding, tell }: { binding: Binding; tell: Tell }) {
  const name = bindingName(binding);
  const restore = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    // This button is about to go, and the focus must not go with it.
    currentTarget.parentElement?.querySelector<HTMLElement>(".slot")?.focus();
    tell(describe(keymap.restore(binding)));
  };
  return (
    <li class={keymap.keysOf(binding).length ? "" : "bare"} data-binding={binding}>
      <span class="binding-name">{name}</span>
      {!keymap.isDefault(binding) && (
        <button
          type="button"
          class="restore"
          aria-label={t("keys.restore", { name })}
          title={t("keys.restore", { name })}
          onClick={restore}
        >
          ↺
        </button>
      )}
      {Array.from({ length: KEYS_PER_BINDING }, (_, slot) => (
        <Slot key={slot} binding={binding} slot={slot} tell={tell} />
      ))}
    </li>
  );
}

export function Bindings({ tell }: { tell: Tell }) {
  return (
    <div class="bindings">
      {(Object.keys(KEY_GROUPS) as KeyGroup[]).map((group) => (
        <section key={group}>
          <h3>{t(`keys.group.${group}`)}</h3>
          <ul>
            {(Object.keys(KEY_GROUPS[group]) as Binding[]).map((binding) => (
              <BindingRow key={binding} binding={binding} tell={tell} />
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

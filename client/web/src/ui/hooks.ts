import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Binding, bindingsOf, isForGame } from "../game/keys";
import { settings } from "../game/settings";
import { messageOf } from "../net/messages";
import type { Observable } from "../net/observable";

/** Renders the component again whenever the source changes. */
export function useChanges<Change>(source: Observable<Change> | undefined): void {
  const [, setCount] = useState(0);
  useLayoutEffect(() => source?.listen(() => setCount((count) => count + 1)), [source]);
}

/** Whether a media query holds, now and whenever that changes. */
export function useMedia(query: string): boolean {
  const media = useMemo(() => matchMedia(query), [query]);
  const [, setCount] = useState(0);
  useLayoutEffect(() => {
    const changed = (): void => setCount((count) => count + 1);
    media.addEventListener("change", changed);
    return () => media.removeEventListener("change", changed);
  }, [media]);
  return media.matches;
}

export interface Loaded<Value> {
  value?: Value;
  problem?: string;
}

/** Loads again when `key` or the language changes, and keeps the old value on show meanwhile. */
export function useLoaded<Value>(load: () => Promise<Value>, key: unknown): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ value }),
      (error) => wanted && setLoaded({ problem: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(key), settings.get("language")]);
  return loaded;
}

export interface Attempt {
  busy: boolean;
  problem: string;
  run(work: () => Promise<unknown>): void;
}

/** The state of something that a button starts, and that the server may refuse. */
export function useAttempt(): Attempt {
  const [state, setState] = useState({ busy: false, problem: "" });
  const run: Attempt["run"] = (work) => {
    setState({ busy: true, problem: "" });
    work().then(
      () => setState({ busy: false, problem: "" }),
      (error) => setState({ busy: false, problem: messageOf(error) }),
    );
  };
  return { ...state, run };
}

/** Takes those keys while the component is on show. A key that is held acts once. */
export function useBindings(
  actions: Partial<Record<Binding, () => void>>,
  wanted: (event: KeyboardEvent) => boolean = isForGame,
): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const [action] = bindingsOf(event.code).flatMap((binding) => actions[binding] ?? []);
      if (!action || !wanted(event)) return;
      event.preventDefault();
      if (!event.repeat) action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

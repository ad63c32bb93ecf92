/**
 * Reloads the page once the server has another build of it. The address names what is on show, and
 * a command without an answer is kept, so it waits only for what a reload would lose.
 */

import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Connection } from "../net/connection";

const TRIED_ITEM = "skep.builds";
const CHECK_MS = 500;
const TEXT_FIELDS = "textarea, input:not([type]), input[type=text], input[type=url]";

const ownBuild = document.querySelector<HTMLMetaElement>("meta[name=build]")?.content;
const typedIn = new WeakSet<EventTarget>();
let holds = 0;

addEventListener("input", ({ target }) => target && typedIn.add(target), true);

/** Puts a reload off while the component shows something that only this page has. */
export function useReloadHold(holding: boolean): void {
  useLayoutEffect(() => {
    holds += Number(holding);
    return () => {
      holds -= Number(holding);
    };
  }, [holding]);
}

function hasDraft(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement>(TEXT_FIELDS);
  return [...fields].some((field) => typedIn.has(field) && field.value);
}

/** Gives whether the page is of another build than the server's. */
export function useUpgrade(connection: Connection): boolean {
  const { build, status } = connection;
  const outdated = !!build && build !== ownBuild;
  useEffect(() => {
    // One try for each build: a cache in between may go on handing out the old page.
    const tried = sessionStorage.getItem(TRIED_ITEM)?.split(" ") ?? [];
    if (!outdated || status !== "online" || tried.includes(build)) return;
    const timer = setInterval(() => {
      if (holds > 0 || hasDraft() || !connection.idle) return;
      clearInterval(timer);
      sessionStorage.setItem(TRIED_ITEM, [...tried, build].join(" "));
      location.reload();
    }, CHECK_MS);
    return () => clearInterval(timer);
  }, [build, status]);
  return outdated;
}

/** Types a line out, a letter at a time, at its speaker's pace and in its voice. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { settings } from "../../game/settings";
import { speak } from "../../game/sound";
import type { Speech } from "../../sound/score";

const NARRATION_SPEED = 55;
/** What is added after these, in letters. */
const BREATHS: Record<string, number> = { ",": 4, ";": 5, ":": 5, ".": 9, "!": 9, "?": 9, "…": 12 };
/** With reduced motion a line is shown whole, and only its start is voiced. */
const STILL_LETTERS = 14;

export interface Typing {
  typed: string;
  rest: string;
  hurry(): void;
}

/** When each letter is due, in letters' worth of time. */
function scheduleOf(letters: string[]): number[] {
  let time = 0;
  return letters.map((letter, index) => {
    time += 1 + (letter === " " ? (BREATHS[letters[index - 1] ?? ""] ?? 0) : 0);
    return time;
  });
}

/** It starts when the component is mounted, so give that a key for each line. */
export function useTyping(text: string, speech: Speech | undefined): Typing {
  const letters = useMemo(() => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [], [text]);
  const [count, setCount] = useState(0);
  const [hurried, setHurried] = useState(false);
  const still = settings.get("reducedMotion");
  useEffect(() => {
    if (hurried) return;
    const schedule = scheduleOf(still ? letters.slice(0, STILL_LETTERS) : letters);
    const speed = ((speech?.speed ?? NARRATION_SPEED) * settings.get("animationSpeed")) / 100;
    const start = performance.now();
    let shown = 0;
    const timer = setInterval(() => {
      const time = ((performance.now() - start) * speed) / 1000;
      const due = schedule.filter((at) => at <= time).length;
      if (speech && due > shown) speak(speech, letters[due - 1] ?? "");
      shown = due;
      setCount(due);
      if (due === schedule.length) setHurried(true);
    }, 25);
    return () => clearInterval(timer);
  }, [hurried]);
  const end = hurried || still ? letters.length : count;
  return {
    typed: letters.slice(0, end).join(""),
    rest: letters.slice(end).join(""),
    hurry: () => setHurried(true),
  };
}

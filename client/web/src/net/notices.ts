/** What admins have told this player, and whether they have muted them. */

import type { Notice } from "./messages";
import { Observable } from "./observable";

const MAX_SHOWN = 3;
/** A browser's timer overflows after 24 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Notices extends Observable {
  /** Those that the player has yet to close, the oldest first. */
  shown: Notice[] = [];
  mute?: Notice;

  private muteTimer = 0;

  receive(notice: Notice): void {
    if (notice.kind === "mute" || notice.kind === "unmute")
      this.setMute(notice.kind === "mute" ? notice : undefined);
    this.shown = [...this.shown, notice].slice(-MAX_SHOWN);
    this.notify();
  }

  close(notice: Notice | undefined): void {
    this.shown = this.shown.filter((other) => other !== notice);
    this.notify();
  }

  /** The server tells of a mute again at each login, but not of its running out. */
  setMute(mute: Notice | undefined): void {
    const old = this.mute;
    this.mute = mute;
    clearTimeout(this.muteTimer);
    if (mute?.left_ms && mute.left_ms <= LONGEST_TIMER_MS)
      this.muteTimer = setTimeout(() => this.setMute(undefined), mute.left_ms);
    this.close(old);
  }
}

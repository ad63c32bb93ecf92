import { isRefusal, pause } from "../net/messages";

const RETRY_MS = 300;

/**
 * Keeps the server's answer to one question, such as a menu or a preview. One request is in flight
 * at a time, so a fast cursor asks only about the tiles that it rests on.
 */
export class Advisor<Question, Answer> {
  /** The answer to the latest question. After `refresh` it is the old one until the new one comes. */
  answer?: Answer;
  /** Set while a request is in flight. */
  pending?: Promise<void>;

  private question?: Question;
  private stale = false;

  constructor(
    private readonly request: (question: Question) => Promise<Answer>,
    private readonly changed: () => void,
  ) {}

  ask(question: Question | undefined): void {
    if (JSON.stringify(question) === JSON.stringify(this.question)) return;
    this.question = question;
    this.answer = undefined;
    this.refresh();
  }

  refresh(): void {
    this.stale = true;
    this.pending ??= this.fetch();
  }

  private async fetch(): Promise<void> {
    // Lets the caller finish, so that all the changes of one input make one request.
    await undefined;
    while (this.stale && this.question !== undefined) {
      this.stale = false;
      const answer = await this.request(this.question).catch((error) => this.failed(error));
      if (!this.stale) this.answer = answer;
    }
    this.pending = undefined;
    this.changed();
  }

  /** An input that waits behind a lost connection still needs the old answer. */
  private async failed(error: unknown): Promise<Answer | undefined> {
    if (isRefusal(error, "offline", "store_failed", "store_unsure")) return this.answer;
    if (!isRefusal(error, "rate_limited", "busy")) return;
    await pause(RETRY_MS);
    this.stale = true;
  }
}

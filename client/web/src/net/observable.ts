/** Something that tells its listeners when it has changed. */
export class Observable<Change = void> {
  private readonly listeners = new Set<(change: Change) => void>();

  /** Returns the function that stops the listening. */
  listen(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  notify(change: Change): void {
    for (const listener of [...this.listeners]) listener(change);
  }

  /** Resolves once the condition holds, which is tested now and after each change. */
  until(condition: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      if (condition()) return resolve();
      const stop = this.listen(() => {
        if (!condition()) return;
        stop();
        resolve();
      });
    });
  }
}

/** Runs one piece of work at a time: a new one cancels the last, whose outcome is then never delivered. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /**
   * @template Result
   * @param {(signal: AbortSignal) => Promise<Result>} work
   * @param {(result: Result) => void} onResult
   * @param {(error: Error) => void} onError
   */
  run(work, onResult, onError) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    work(signal).then(
      (result) => signal.aborted || onResult(result),
      (error) => signal.aborted || onError(error),
    );
  }
}

/** A text, and which line each of its positions is on. */
export class Lines {
  readonly text: string;
  readonly #starts = [0];

  constructor(text: string) {
    this.text = text;
    for (let at = 0; (at = text.indexOf("\n", at) + 1);) this.#starts.push(at);
  }

  /** Counted from 1. */
  numberAt(position: number): number {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#starts[middle] <= position) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** Where the line that holds `position` has its first character that is not a space. */
  indentEnd(position: number): number {
    let at = this.#starts[this.numberAt(position) - 1];
    while (at < position && this.text.charCodeAt(at) <= 32) at++;
    return at;
  }

  /** The position of the last character before `end` that is not white space, or -1. */
  lastBefore(end: number): number {
    while (--end >= 0 && this.text.charCodeAt(end) <= 32);
    return end;
  }

  areSeveral({ from, to }: { from: number; to: number }): boolean {
    return this.numberAt(from) < this.numberAt(this.lastBefore(to));
  }

  /** The start of a stretch, enough for a title. */
  opening({ from, to }: { from: number; to: number }): string {
    return this.text.slice(from, Math.min(to, from + 400));
  }
}

/** How many random games each comparison plays. */
export const GAMES = Number(process.env.RANKFILE_RANDOM_GAMES ?? 12);

/** A seeded source of choices, by Marsaglia's xorshift. */
export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  }

  /** @param {number} limit */
  below(limit) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 4) % limit;
  }

  /**
   * @template T
   * @param {ArrayLike<T>} items
   * @returns {T}
   */
  pick(items) {
    return items[this.below(items.length)];
  }

  /**
   * The text with a few characters added, removed or replaced.
   * @param {string} text
   */
  damage(text) {
    let damaged = text;
    for (let edits = 1 + this.below(3); edits > 0; edits--) {
      const at = this.below(damaged.length + 1);
      const added = this.pick(["", "", ...'{}()[]"\\;$%*.-+#=|/ \n\r\0é♞\ud800', ..."019abehxKNOPkqw"]);
      damaged = damaged.slice(0, at) + added + damaged.slice(at + this.below(2));
    }
    return damaged;
  }
}

// The game that is on the board. Every panel listens to it:
//
//   open   another game has come
//   edit   its moves, comments or tags have changed
//   step   another position is chosen
//   view   the server has described that position

import { get, post } from "./api.js";
import { say } from "./dom.js";
import { fromParts, Step, toParts } from "./tree.js";

const MOST_UNDOS = 100;

/** @typedef {{ library?: string, game?: string, draft?: string }} Origin */

class Study extends EventTarget {
  rulesName = "chess";
  /** @type {Rules | undefined} */
  rules;
  start = "";
  /** @type {[string, string][]} */
  tags = [];
  root = new Step();
  current = this.root;
  /** Whether the position was reached by undoing or deleting a move. */
  isTakenBack = false;
  /** @type {Origin} */
  origin = {};
  /** @type {{ game: Written, moves: string[], kind: unknown }[]} */
  earlier = [];
  /** Moves are played in the order in which they were made. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} events parted by spaces @param {() => unknown} listener */
  on(events, listener) {
    for (const event of events.split(" ")) this.addEventListener(event, listener);
  }

  /** @param {string} event */
  #tell(event) {
    this.dispatchEvent(new Event(event));
  }

  /** @returns {Written} */
  written() {
    const tags = structuredClone(this.tags);
    return { rules: this.rulesName, start: this.start, tags, parts: toParts(this.root) };
  }

  /** How the server is told of a position. */
  line(step = this.current) {
    return { rules: this.rulesName, start: this.start, moves: step.path().map((it) => it.code) };
  }

  /** @param {string} name */
  tag(name) {
    const value = this.tags.find(([other]) => other === name)?.[1] ?? "";
    return /[^?.*-]/.test(value) ? value : "";
  }

  /** A move with its number, which the second player's has only if asked. @param {Step} step */
  numbered(step, isAlone = true) {
    return this.numberAt(step.depth - 1, isAlone) + step.name;
  }

  /** What stands before the move that is made after so many plies. @param {number} depth */
  numberAt(depth, isAlone = true) {
    const ply = 2 * (this.root.view?.number ?? 1) + (this.root.view?.turn ?? 0) + depth;
    if (ply % 2 === 0) return `${ply / 2}. `;
    return isAlone ? `${(ply - 1) / 2}… ` : "";
  }

  /**
   * Puts a game on the board, at the last of `moves` that it has.
   * @param {Written} game @param {Origin} [origin] @param {string[]} [moves]
   */
  async open(game, origin = {}, moves = []) {
    /** @type {[Rules, View]} */
    const [rules, view] = await Promise.all([
      get("rules", { name: game.rules }),
      post("position", { rules: game.rules, start: game.start }),
    ]);
    Object.assign(this, { rulesName: game.rules, rules, start: view.position, origin, earlier: [] });
    this.#take(game, moves, view);
    this.#tell("open");
    await this.go(this.current);
  }

  /** @param {string} rules @param {string} [start] */
  async openPosition(rules, start) {
    start ??= /** @type {Rules} */ (await get("rules", { name: rules })).start;
    await this.open({ rules, start, tags: [], parts: [] });
  }

  /** @param {Written} game @param {string[]} moves @param {View} [view] */
  #take(game, moves, view = this.root.view) {
    this.tags = game.tags;
    this.current = this.root = Object.assign(fromParts(game.parts), { view });
    for (const code of moves) {
      const next = this.current.children.find((child) => child.code === code);
      if (!next) break;
      this.current = next;
    }
  }

  /** @param {Step} step @returns {Promise<View>} */
  async viewOf(step) {
    step.view ??= /** @type {View} */ (await post("position", this.line(step)));
    return step.view;
  }

  /** @param {Step} [step] */
  async go(step, isTakenBack = false) {
    if (!step) return;
    Object.assign(this, { current: step, isTakenBack });
    say();
    this.#tell("step");
    await this.viewOf(step);
    if (this.current === step) this.#tell("view");
  }

  /** Plays a move in any notation. It fails with the reason if that is illegal. @param {string} text */
  play(text) {
    const playing = this.#queue.then(async () => {
      const [from, line] = [this.current, this.line()];
      /** @type {View} */
      const view = await post("position", { ...line, moves: [...line.moves, text] });
      if (this.current !== from) return;
      const { code, name } = view.played ?? { code: text, name: "--" };
      let next = from.children.find((child) => child.code === code);
      if (!next) this.edit(() => (next = Object.assign(new Step(from, code, name), { view })));
      await this.go(next);
    });
    this.#queue = playing.catch(() => {});
    return playing;
  }

  /**
   * Makes a change that can be undone. Changes of one `kind` in a row, as in typing, count as one.
   * @param {() => unknown} change @param {unknown} [kind]
   */
  edit(change, kind) {
    if (!kind || this.earlier.at(-1)?.kind !== kind) {
      const before = { game: this.written(), moves: this.line().moves, kind };
      this.earlier = [...this.earlier.slice(1 - MOST_UNDOS), before];
    }
    change();
    this.#tell("edit");
  }

  /** Takes other moves and notes for the same game. @param {Written} game */
  async rewrite(game) {
    this.edit(() => this.#take(game, this.line().moves));
    await this.go(this.current);
  }

  async undo() {
    const before = this.earlier.pop();
    if (!before) return;
    this.#take(before.game, before.moves);
    this.#tell("edit");
    await this.go(this.current, true);
  }
}

export const study = new Study();

import { checkText } from "../arguments.js";
import { ask } from "./rules.js";
import { newTicket, Slots } from "./slots.js";
import type { GameMove, GamePiece, SvgOptions } from "./types.js";

const slots = /* @__PURE__ */ new Slots(256);

/** What a game and a free board have in common. */
export abstract class Board {
  /** @internal */
  protected ticket = newTicket();

  /** @internal Makes it again in WebAssembly. */
  protected abstract fill(slot: number): void;

  /** @internal */
  protected ask<T>(name: string, texts: string[] = [], number = 0): T {
    return ask(
      name,
      texts,
      slots.find(this.ticket, (slot) => this.fill(slot)),
      number,
    );
  }

  /** @internal A call that is refused has changed nothing. */
  protected change<T>(name: string, texts: string[] = [], number = 0): T {
    const reply = this.ask<T>(name, texts, number);
    this.ticket = slots.renew(this.ticket);
    return reply;
  }

  /** The moves that can be played: all, or those of the piece on a square. */
  moves(square?: string): GameMove[] {
    return square === undefined ? this.ask("moves") : this.ask("moves", [checkText(square, "a square")], 1);
  }

  /** The rows from the top. */
  board(): (GamePiece | null)[][] {
    return this.ask("rows");
  }

  /** The board as text, with its labels. */
  diagram(): string {
    return this.ask("diagram");
  }

  /** The board as an SVG document. */
  svg(options: SvgOptions = {}): string {
    return this.ask("svg", [JSON.stringify(options)]);
  }
}

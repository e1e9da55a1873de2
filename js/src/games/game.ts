import { checkDepth, checkInteger, checkText } from "../arguments.js";
import { Board } from "./board.js";
import { ask } from "./rules.js";
import type { GameMove, GameOptions, GameStatus } from "./types.js";
import { writePgn } from "./write-pgn.js";

/** The games that have a name of their own. `reversi:SIZE` and `mnk:ROWS,COLUMNS,K` are names too. */
export function gameNames(): string[] {
  return ask("game_names", []);
}

/** A game of chess, of a variant, of fairy chess, of Reversi or of gomoku. There is nothing to free. */
export class Game extends Board {
  /** The name of its rules. */
  readonly name: string;
  private readonly origin: [name: string, position: string, definitions: string];
  private played: GameMove[] = [];

  /** @throws A `RankfileError` if there is no such game, or the position is not valid in it. */
  constructor(name = "chess", { position, definitions = "" }: GameOptions = {}) {
    super();
    const start = typeof position === "number" ? String(position) : checkText(position ?? "", "a position");
    this.origin = [checkText(name, "the name of a game"), start, checkText(definitions, "definitions")];
    this.name = this.ask("game_name");
  }

  /** @internal */
  protected fill(slot: number): void {
    ask("open_game", [...this.origin, this.played.map((move) => move.uci).join("\n")], slot);
  }

  /** The position on one line. In the kinds of chess it is a FEN. */
  position(): string {
    return this.ask("position");
  }

  /** The side to move: `white`, `black`, `x` or `o`. */
  turn(): string {
    return this.ask("turn");
  }

  status(): GameStatus {
    return this.ask("game_status");
  }

  /**
   * Plays a move in SAN, UCI or one of their relatives, after a forced pass if that was left out.
   *
   * @throws A `RankfileError` that says why it is illegal.
   */
  play(move: string | GameMove): GameMove {
    const text = checkText(typeof move === "object" && move ? move.uci : move, "a move");
    const added = this.change<GameMove[]>("play_move", [text]);
    this.played.push(...added);
    return { ...(added.at(-1) as GameMove) };
  }

  /** Plays moves, which may have numbers and comments: all of them, or none if one is refused. */
  playAll(moves: string): void {
    this.played = this.played.concat(this.change<GameMove[]>("play_moves", [checkText(moves, "moves")]));
  }

  /** Takes back the last move, and returns it. */
  undo(): GameMove | null {
    this.change("undo");
    return this.played.pop() ?? null;
  }

  /** The moves that were played. */
  history(): GameMove[] {
    return this.played.map((move) => ({ ...move }));
  }

  /** A copy with the same moves, to play on apart. */
  clone(): Game {
    return Object.assign(Object.create(Game.prototype), this, { played: this.history() });
  }

  /** The number of sequences of `depth` legal moves. */
  perft(depth: number): number {
    return checkDepth(depth) === 0 ? 1 : this.ask("count_sequences", [], depth);
  }

  /** The move of a small built-in player, at a `level` from 1 to 5. The same `seed` gives the same move. */
  chooseMove({ level = 3, seed = 0 }: { level?: number; seed?: number } = {}): GameMove | null {
    const text = String(checkInteger(seed, "the seed", 0, Number.MAX_SAFE_INTEGER));
    return this.ask<GameMove[]>("choose_move", [text], checkInteger(level, "the level", 1, 5))[0] ?? null;
  }

  /** The game as PGN, with its result if it has ended. PGN has no place for small boards or stones. */
  pgn(tags: Record<string, string> = {}): string {
    const [game, start, definitions] = this.origin;
    const { ending } = this.status();
    const Result =
      ending === null ? "*" : ending.winner === null ? "1/2-1/2" : ending.winner === "white" ? "1-0" : "0-1";
    return writePgn(
      { game, start, tags: { Result, ...tags }, moves: this.played.map((move) => move.uci) },
      { definitions },
    );
  }
}

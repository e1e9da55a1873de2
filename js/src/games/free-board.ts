import { checkInteger, checkText } from "../arguments.js";
import { Board } from "./board.js";
import { ask } from "./rules.js";

const LONGEST_SIDE = 26;

/** Any chess pieces on any rectangle. Either side may move, and there is no check. */
export class FreeBoard extends Board {
  private text: string;

  /** An empty board of this size, or that of a diagram with a line for each row. */
  constructor(source: string | { rows: number; columns: number }) {
    super();
    if (typeof source === "string") {
      this.text = source;
      this.text = this.diagram();
    } else {
      const rows = checkInteger(source?.rows, "rows", 1, LONGEST_SIDE);
      this.text = ask("empty_board", [], rows, checkInteger(source.columns, "columns", 1, LONGEST_SIDE));
    }
  }

  /** @internal */
  protected fill(slot: number): void {
    ask("open_board", [this.text], slot);
  }

  /** Puts the piece of a letter, such as `N` or `q`, in place of whatever is on a square. */
  put(letter: string, square: string): void {
    this.text = this.change("edit_board", [checkText(square, "a square"), checkText(letter, "a piece")]);
  }

  remove(square: string): void {
    this.text = this.change("edit_board", [checkText(square, "a square")], 1);
  }

  /** Plays moves such as `b1c3`, parted by spaces: all of them, or none if one is refused. */
  play(moves: string): void {
    this.text = this.change("move_pieces", [checkText(moves, "a move")]);
  }
}

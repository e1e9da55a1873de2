export interface GameOptions {
  /** Where the game starts: FEN, rows of stones parted by `/`, or the number of a Chess960 start. */
  position?: string | number;
  /** Games of one's own, in the format of Fairy-Stockfish's `variants.ini`. */
  definitions?: string;
}

export interface GameMove {
  /** As people write it. With stones it is the name of a cell. */
  san: string;
  /** As programs write it. */
  uci: string;
  /** A drop, a stone and a pass come from nowhere. */
  from: string | null;
  /** A pass goes nowhere. */
  to: string | null;
  isCapture: boolean;
}

export interface GamePiece {
  square: string;
  /** `white`, `black`, `x` or `o`. */
  side: string;
  /** As a diagram has it: `N`, `q`, `+P`, or `X` and `O` for stones. */
  letter: string;
  /** As it is spoken: `white knight`. */
  name: string;
}

export interface GameStatus {
  /** A sentence, such as `White to move, in check.` */
  text: string;
  /** The square of the king that is in check. */
  check: string | null;
  /** How the game has ended. A draw has no winner. */
  ending: { winner: string | null; reason: string } | null;
  /** The draws that may be claimed. */
  claimable: string[];
}

export type MarkColor = "green" | "red" | "blue" | "yellow";

export interface SvgOptions {
  flipped?: boolean;
  /** Whether the rows and columns are labelled, as they are by default. */
  coordinates?: boolean;
  /** What screen readers speak. It is not drawn. */
  title?: string;
  /** A line of text under the board. */
  caption?: string;
  /** The square of a piece whose quiet moves and captures are marked. */
  movesFrom?: string;
  arrows?: { from: string; to: string; color?: MarkColor }[];
  squares?: { square: string; color?: MarkColor }[];
}

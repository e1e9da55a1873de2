import type { Color, PieceSymbol, Square } from "./names.js";
import { fenOf, type State } from "./rules.js";

/**
 * @internal A move as the rules write it, as in `e2e4p..be4 FEN`: its squares, letters for the
 * piece, its victim, its promotion and the kind of move, the SAN, and the state after it.
 */
export type MoveRecord = string;

const SAN_START = 8;

/** @internal */
export function sanOf(record: MoveRecord): string {
  return record.slice(SAN_START, record.indexOf(" "));
}

/** @internal */
export function stateAfter(record: MoveRecord): State {
  return record.slice(record.indexOf(" ") + 1);
}

/** @internal */
export function turnOf(state: State): Color {
  return state[state.indexOf(" ") + 1] as Color;
}

function roleAt(record: MoveRecord, index: number): PieceSymbol | undefined {
  return record[index] === "." ? undefined : (record[index] as PieceSymbol);
}

/** A move, with the positions before and after it. */
export class Move {
  color: Color;
  from: Square;
  to: Square;
  piece: PieceSymbol;
  captured?: PieceSymbol;
  promotion?: PieceSymbol;
  /** `n` normal, `b` double step, `c` capture, `e` en passant, `k` or `q` castling; then `p` for a promotion. */
  flags: string;
  san: string;
  /** The move in UCI. */
  lan: string;
  /** The FEN before the move. */
  before: string;
  /** The FEN after the move. */
  after: string;

  /** @internal */
  constructor(before: State, record: MoveRecord) {
    this.color = turnOf(before);
    this.from = record.slice(0, 2) as Square;
    this.to = record.slice(2, 4) as Square;
    this.piece = record[4] as PieceSymbol;
    this.captured = roleAt(record, 5);
    this.promotion = roleAt(record, 6);
    this.flags = record.charAt(7) + (this.promotion ? "p" : "");
    this.san = sanOf(record);
    this.lan = record.slice(0, 4) + (this.promotion ?? "");
    this.before = fenOf(before);
    this.after = fenOf(stateAfter(record));
  }

  /** Whether it captures, other than en passant. */
  isCapture(): boolean {
    return this.flags.includes("c");
  }

  isPromotion(): boolean {
    return this.flags.includes("p");
  }

  isEnPassant(): boolean {
    return this.flags.includes("e");
  }

  isKingsideCastle(): boolean {
    return this.flags.includes("k");
  }

  isQueensideCastle(): boolean {
    return this.flags.includes("q");
  }

  /** Whether it is a pawn's double step. */
  isBigPawn(): boolean {
    return this.flags.includes("b");
  }
}

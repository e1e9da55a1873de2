export const WHITE = "w";
export const BLACK = "b";

export const PAWN = "p";
export const KNIGHT = "n";
export const BISHOP = "b";
export const ROOK = "r";
export const QUEEN = "q";
export const KING = "k";

export const DEFAULT_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export type Color = "w" | "b";
export type PieceSymbol = "p" | "n" | "b" | "r" | "q" | "k";
export type Square = `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;
export type Piece = { color: Color; type: PieceSymbol };

/** @internal Our own copy, since programs sort and reverse `SQUARES`. */
export const FROM_THE_TOP: readonly Square[] = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => (file + rank) as Square),
);

/** The squares from a8 to h1. */
export const SQUARES: Square[] = [...FROM_THE_TOP];

const INDICES = new Map<unknown, number>(FROM_THE_TOP.map((square, place) => [square, place ^ 56]));

/** @internal The number of a square in the rules, from 0 for a1 to 63 for h8. */
export function squareIndex(square: unknown): number | undefined {
  return INDICES.get(square);
}

/** @internal The letter of a piece in FEN, if it is a piece. */
export function letterOf({ type, color }: Piece): string | undefined {
  if (!/^[pnbrqk]$/i.test(type)) return undefined;
  return color === WHITE ? type.toUpperCase() : color === BLACK ? type.toLowerCase() : undefined;
}

/** @internal The piece that a letter of FEN stands for. */
export function pieceOf(letter: string): Piece {
  const type = letter.toLowerCase() as PieceSymbol;
  return { type, color: type === letter ? BLACK : WHITE };
}

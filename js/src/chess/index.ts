export type { RankfileError } from "../module.js";
export { Chess } from "./chess.js";
export { validateFen } from "./fen.js";
export { xoroshiro128 } from "./hash.js";
export { SEVEN_TAG_ROSTER } from "./headers.js";
export { Move } from "./move.js";
export type { Color, Piece, PieceSymbol, Square } from "./names.js";
export { BISHOP, BLACK, DEFAULT_POSITION, KING, KNIGHT, PAWN, QUEEN, ROOK, SQUARES, WHITE } from "./names.js";

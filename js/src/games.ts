// All that chess.js does not have: other games and boards, collections of games, and pictures.

export { FreeBoard } from "./games/free-board.js";
export { Game, gameNames } from "./games/game.js";
export type {
  PgnDraft,
  PgnFault,
  PgnGame,
  PgnMove,
  PgnMoveDraft,
  PgnWarning,
  ReadPgnOptions,
} from "./games/pgn-types.js";
export { readPgn } from "./games/read-pgn.js";
export type { GameMove, GameOptions, GamePiece, GameStatus, MarkColor, SvgOptions } from "./games/types.js";
export { writePgn } from "./games/write-pgn.js";
export type { RankfileError } from "./module.js";

import type { RankfileError } from "../module.js";

/** A game as `readPgn` gives it. It is plain data, to edit and to give to `writePgn`. */
export interface PgnGame {
  /** The name of its rules, such as `chess`, `atomic` or `xiangqi`. */
  game: string;
  /** The FEN that it starts from. */
  start: string;
  tags: Record<string, string>;
  /** The comments before the first move. */
  comments: string[];
  /** The main line. */
  moves: PgnMove[];
  /** What was read although it is not standard. */
  warnings: PgnWarning[];
}

export interface PgnMove {
  san: string;
  uci: string;
  /** The FEN after the move. */
  fen: string;
  /** The numeric annotation glyphs: 1 for `!`, 2 for `?` and so on. */
  nags: number[];
  /** The comments that open a variation, on its first move. */
  commentsBefore: string[];
  comments: string[];
  /** The lines that could be played in place of this move. */
  variations: PgnMove[][];
}

export interface PgnWarning {
  /** The kind, such as `nonstandard-move` or `illegal-move`. */
  code: string;
  reason: string;
  line: number;
  column: number;
}

/** The error of a game that cannot be read. */
export type PgnFault = RankfileError &
  PgnWarning & {
    /** The number of the game in the text, from 1. */
    game: number;
  };

export interface ReadPgnOptions {
  /** If it is given, a faulty game goes here and the reading goes on. Otherwise its fault is thrown. */
  onFault?: (fault: PgnFault) => void;
  /** For bytes, the encoding of games that are not UTF-8 or UTF-16. By default it is Windows-1252. */
  encoding?: string;
  /** Games of one's own that a `Variant` tag may name. */
  definitions?: string;
}

/** What `writePgn` needs of a game. Without `game` and `start`, it goes by the tags. */
export interface PgnDraft extends Partial<Pick<PgnGame, "game" | "start" | "tags" | "comments">> {
  moves: PgnMoveDraft[];
}

/** A move as text, or with its annotations. */
export type PgnMoveDraft =
  | string
  | (Partial<Pick<PgnMove, "nags" | "commentsBefore" | "comments">> & {
      san: string;
      variations?: PgnMoveDraft[][];
    });

/** @internal A game's movetext is a flat list of these in `games/pgn.rs` of rankfile-wasm. */
export type Part =
  | [kind: "move", san: string, uci?: string, fen?: string]
  | [kind: "comment", text: string]
  | [kind: "nag", number: number]
  | [kind: "open" | "close"];

import { blankHeaders, type Headers } from "./headers.js";
import type { MoveRecord } from "./move.js";
import { DEFAULT_POSITION } from "./names.js";
import { fenOf, type State } from "./rules.js";
import type { Scanned } from "./scan-pgn.js";

/** A move that was played. The board may have been edited since the move before it. */
export interface Ply {
  before: State;
  record: MoveRecord;
}

/** All that a `Chess` holds. */
export interface Score {
  state: State;
  plies: Ply[];
  headers: Headers;
  /** By the FEN that each is about. */
  comments: Map<string, string>;
  /** The game that `loadPgn` has checked, while its plies and comments are still missing. */
  skimmed: { start: State; scanned: Scanned } | undefined;
}

export function moveNumberOf(state: State): number {
  return Number.parseInt(state.slice(state.lastIndexOf(" ") + 1), 10);
}

/** Makes the tags say where the game starts, if no move has been played yet. */
export function noteStart({ state, plies, headers }: Score, fen = fenOf(state)): void {
  if (plies.length > 0) return;
  const isUsual = fen === DEFAULT_POSITION;
  headers.SetUp = isUsual ? null : "1";
  headers.FEN = isUsual ? null : fen;
}

export function newScore(state: State = DEFAULT_POSITION, headers: Headers = blankHeaders()): Score {
  return { state, plies: [], headers, comments: new Map(), skimmed: undefined };
}

// Plays through one game of PGN, as `loadPgn` of chess.js does.

import type { RankfileError } from "../module.js";
import { withAllFields } from "./fen.js";
import { findMove } from "./find-move.js";
import { setTag } from "./headers.js";
import { type MoveRecord, stateAfter } from "./move.js";
import { fenOf, rules, stateOf } from "./rules.js";
import { refusalAt, type Scanned, scan } from "./scan-pgn.js";
import { newScore, noteStart, type Score } from "./score.js";

/** So many moves are sent at once. What follows a loosely written one has to be sent again. */
const BATCH = 200;
/** Their moves may look legal in chess and lead to other positions. */
const OTHER_RULES = /atomic|crazyhouse|anti-?chess|suicide|giveaway|horde/i;

/**
 * Every move is checked, but many callers want only the tags or the last position. So the other
 * positions of a game in exact SAN are not written out until `settle` is called.
 */
export function readScore(pgn: string, isStrict: boolean): Score {
  const scanned = scan(pgn);
  const score = begin(scanned);
  const last = rules.call("skim_line", [fenOf(score.state), scanned.words.join(" ")]);
  if (last) {
    score.skimmed = { start: score.state, scanned };
    score.state = stateAfter(last);
  } else {
    replay(score, scanned, isStrict);
  }
  if (scanned.result !== undefined) score.headers.Result = scanned.result;
  return score;
}

/** The score, with all of its plies and comments. */
export function settle(score: Score): Score {
  if (score.skimmed) {
    const { start, scanned } = score.skimmed;
    score.skimmed = undefined;
    score.state = start;
    replay(score, scanned, true);
  }
  return score;
}

function replay(score: Score, scanned: Scanned, isStrict: boolean): void {
  const { words } = scanned;
  const add = (record: MoveRecord): void => {
    score.plies.push({ before: score.state, record });
    score.state = stateAfter(record);
  };
  while (score.plies.length < words.length) {
    const batch = words.slice(score.plies.length, score.plies.length + BATCH);
    const played = rules.call("play_line", [fenOf(score.state), batch.join(" ")]);
    const records = played ? played.split("\n") : [];
    records.forEach(add);
    if (records.length < batch.length) add(readLooseMove(scanned, score, isStrict));
  }
  for (const { ply, text } of scanned.comments) {
    const fen = fenOf(score.plies[ply]?.before ?? score.state);
    const line = text.replace(/[\r\n]+/g, " ");
    const earlier = score.comments.get(fen);
    score.comments.set(fen, earlier === undefined ? line : `${earlier} ${line}`);
  }
}

/** The game before its first move. */
function begin({ pgn, tags }: Scanned): Score {
  const score = newScore();
  let fen = "";
  for (const { name, value, at } of tags) {
    setTag(score.headers, name, value);
    if (name === "Variant" && OTHER_RULES.test(value)) {
      throw refusalAt(pgn, at, `this is a game of ${value}, which readPgn of "rankfile/games" reads`);
    }
    if (name.toUpperCase() !== "FEN" || value === "") continue;
    try {
      score.state = stateOf(value, false);
      fen = value;
    } catch (error) {
      throw placed(error, pgn, at, (error as Error).message);
    }
  }
  if (fen) noteStart(score, withAllFields(fen));
  return score;
}

function readLooseMove({ pgn, words, places }: Scanned, score: Score, isStrict: boolean): MoveRecord {
  const word = words[score.plies.length];
  try {
    return findMove(score.state, word, isStrict);
  } catch (error) {
    throw placed(error, pgn, places[score.plies.length] ?? 0, `Invalid move in PGN: ${word}`);
  }
}

function placed(error: unknown, pgn: string, at: number, message: string): unknown {
  const { reason } = error as Partial<RankfileError>;
  return reason === undefined ? error : refusalAt(pgn, at, reason, message);
}

// Which move a caller means. Our own reader takes more than chess.js does, such as `nf3`, but
// programs use `move` to check what their users type, so only chess.js's spellings pass here.

import { refusal } from "../module.js";
import { Move, type MoveRecord } from "./move.js";
import { squareIndex } from "./names.js";
import { fenOf, rules, type State } from "./rules.js";

/** No move is longer, and the patterns below are slow on long text. */
const LONGEST = 32;
const UCI = /^[a-h][1-8][a-h][1-8]|^0000$/;
const BY_ORIGIN = /^([pnbrqkPNBRQK])??([a-h][1-8]|[a-h1-8])x?-?([a-h][1-8])([nbrqNBRQ])?$/;

export function findMove(state: State, wanted: unknown, isStrict: boolean): MoveRecord {
  const fen = fenOf(state);
  if (wanted === null || wanted === "--") {
    const record = rules.call("play", [fen, "--"]);
    if (record) return record;
    throw refusal("Null move not allowed when in check", "the side to move is in check");
  }
  if (typeof wanted === "object") return bySquares(fen, wanted);
  if (typeof wanted !== "string") {
    throw refusal(`Invalid move: ${String(wanted)}`, "a move is a string, or an object with `from` and `to`");
  }
  const isShort = wanted.length <= LONGEST;
  const record =
    (isShort && !(isStrict && UCI.test(wanted)) && rules.call("play", [fen, wanted])) ||
    (isShort && byLooseText(fen, wanted, isStrict));
  if (record) return record;
  throw refusal(`Invalid move: ${wanted}`, explain(fen, wanted.slice(0, LONGEST + 1)));
}

function explain(fen: string, text: string): string {
  return rules.call("explain", [fen, text]);
}

/** A promotion that is not needed is passed over, since boards on screen always send one. */
function bySquares(fen: string, wanted: { from?: unknown; to?: unknown; promotion?: unknown }): MoveRecord {
  const { from, to, promotion } = wanted;
  const refuse = (reason: string): Error => refusal(`Invalid move: ${JSON.stringify(wanted)}`, reason);
  if (squareIndex(from) === undefined || squareIndex(to) === undefined) {
    throw refuse("`from` and `to` must be squares, such as e2 and e4");
  }
  const plain = `${from}${to}`;
  const letter = typeof promotion === "string" && /^[nbrq]$/.test(promotion) ? promotion : "";
  const record = rules.call("play", [fen, plain]) || (letter && rules.call("play", [fen, plain + letter]));
  if (record) return record;
  throw refuse(explain(fen, plain));
}

function withoutSigns(text: string): string {
  return text.replace("=", "").replace(/[+#]?[?!]*$/, "");
}

function byLooseText(fen: string, text: string, isStrict: boolean): MoveRecord | undefined {
  const records = rules.call("legal_moves", [fen], 64, 1).split("\n").filter(Boolean);
  const moves = records.map((record) => new Move(fen, record));
  const bare = withoutSigns(
    isStrict
      ? text
      : text
          .replace(/[+#]+$/, "")
          .replace(/ ?e\.p\.$/, "")
          .replaceAll("0", "O"),
  );
  let found = moves.filter((move) => withoutSigns(move.san) === bare);
  if (found.length === 0 && !isStrict) found = moves.filter((move) => fits(move, bare));
  return found.length === 1 ? records[moves.indexOf(found[0] as Move)] : undefined;
}

function fits(move: Move, bare: string): boolean {
  const parts = BY_ORIGIN.exec(bare);
  if (!parts) return withoutSigns(move.san).replace("x", "") === bare;
  const [, letter, origin = "", to, promotion] = parts;
  // `bc4` may mean a pawn or a bishop.
  if (!letter && origin === "b") return false;
  const piece = letter?.toLowerCase() ?? (origin.length === 2 ? move.piece : "p");
  return (
    move.piece === piece &&
    move.from.includes(origin) &&
    move.to === to &&
    move.promotion === promotion?.toLowerCase()
  );
}

import packed from "packed:chess";
import { Module, refusal } from "../module.js";
import { validateFen, withAllFields } from "./fen.js";

/** The functions of `chess/mod.rs` in rankfile-wasm. Only a FEN is ever refused. */
export const rules = /* @__PURE__ */ new Module(packed, "Invalid FEN: ");

/**
 * A position as the rules write it: its FEN, and then `|` and a square if a pawn has passed that
 * square but cannot be taken there.
 */
export type State = string;

export function fenOf(state: State): string {
  return state[state.length - 3] === "|" ? state.slice(0, -3) : state;
}

/** The FEN with its en passant square, whether or not the capture is legal. */
export function forcedFenOf(state: State): string {
  const [fen = "", passed] = state.split("|");
  return passed ? fen.replace(/ -(?= \d)/, ` ${passed}`) : fen;
}

/** Reads a FEN, which may end after the side to move. */
export function stateOf(fen: string, skipsValidation: boolean): State {
  const whole = withAllFields(fen);
  const error = skipsValidation ? undefined : validateFen(whole).error;
  if (error) throw refusal(error, error.slice(error.indexOf(":") + 2));
  // Programs put castling rights together as `KQ--`.
  const fields = whole.trim().split(/\s+/);
  const rights = fields[2] ?? "";
  if (/^[KQkq-]+$/.test(rights))
    fields[2] = [..."KQkq"].filter((right) => rights.includes(right)).join("") || "-";
  return rules.call("load", [fields.join(" ")]);
}

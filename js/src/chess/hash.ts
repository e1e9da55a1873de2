// The Zobrist hash of chess.js, so that the hashes which programs have stored still match.
// The seed and the order of the keys were worked out from the hashes of nearly empty boards.

import { lettersOf } from "./fen.js";

const SEED = 0xa187eb39cdcaed8f31c4b365b102e01en;
const PIECES = "PNBRQKpnbrqk";
/** Each piece has a key for each place of a 0x88 board. The other keys follow. */
const EN_PASSANT = PIECES.length * 128;
const CASTLING = EN_PASSANT + 8;
const BLACK_TO_MOVE = CASTLING + 16;

let keys: BigUint64Array | undefined;

/** Blackman and Vigna's generator xoroshiro128**, from a state of 128 bits. */
export function xoroshiro128(state: bigint): () => bigint {
  const word = (value: bigint): bigint => BigInt.asUintN(64, value);
  const rotate = (value: bigint, bits: bigint): bigint => word((value << bits) | (value >> (64n - bits)));
  let [low, high] = [word(state), word(state >> 64n)];
  return () => {
    const result = word(rotate(word(low * 5n), 7n) * 9n);
    const mixed = low ^ high;
    [low, high] = [rotate(low, 24n) ^ mixed ^ word(mixed << 16n), rotate(mixed, 37n)];
    return result;
  };
}

/** @internal */
export function hashOf(fen: string): string {
  keys ??= BigUint64Array.from({ length: BLACK_TO_MOVE + 1 }, xoroshiro128(SEED));
  const [, turn, castling = "", enPassant = "-"] = fen.split(" ");
  const rights = [..."KQkq"].reduce(
    (bits, right, bit) => (castling.includes(right) ? bits | (1 << bit) : bits),
    0,
  );
  const chosen = [CASTLING + rights];
  if (turn === "b") chosen.push(BLACK_TO_MOVE);
  if (enPassant !== "-") chosen.push(EN_PASSANT + "abcdefgh".indexOf(enPassant.charAt(0)));
  const letters = lettersOf(fen);
  for (let place = 0; place < 64; place++) {
    const piece = PIECES.indexOf(letters.charAt(place));
    if (piece >= 0) chosen.push(piece * 128 + place + (place & 56));
  }
  let hash = 0n;
  for (const index of chosen) hash ^= keys[index] ?? 0n;
  return hash.toString(16);
}

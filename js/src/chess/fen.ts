// FEN as chess.js takes it, which is stricter than our reader in form and looser in substance.

/** The fields that a FEN may leave out, after the side to move. */
const OPTIONAL_FIELDS = ["-", "-", "0", "1"];

/** @internal */
export function withAllFields(fen: string): string {
  const fields = fen.split(/\s+/);
  if (fields.length < 2 || fields.length >= 6) return fen;
  return [...fields, ...OPTIONAL_FIELDS.slice(fields.length - 2)].join(" ");
}

/** @internal The letters of the pieces from a8 to h1, with `.` for an empty square. */
export function lettersOf(fen: string): string {
  let letters = "";
  for (let index = 0; letters.length < 64; index++) {
    const letter = fen.charAt(index);
    if (letter > "8") letters += letter;
    else if (letter !== "/") letters += ".".repeat(Number(letter));
  }
  return letters;
}

/** Whether a FEN is well formed, with one king each and no pawn on the first or last rank. */
export function validateFen(fen: string): { ok: boolean; error?: string } {
  const fault = typeof fen === "string" ? findFault(fen.split(/\s+/)) : "must be a string";
  return fault ? { ok: false, error: `Invalid FEN: ${fault}` } : { ok: true };
}

function findFault(fields: string[]): string | undefined {
  const [board = "", turn = "", castling = "", enPassant = "", halfmoves = "", number = ""] = fields;
  if (fields.length !== 6) return "must contain six space-delimited fields";
  if (!/^0*[1-9]\d*$/.test(number)) return "move number must be a positive integer";
  if (!/^\d+$/.test(halfmoves)) return "half move counter number must be a non-negative integer";
  if (!/^(-|[a-h][36])$/.test(enPassant)) return "en-passant square is invalid";
  if (!/^[KQkq-]+$/.test(castling)) return "castling availability is invalid";
  if (!/^[wb]$/.test(turn)) return "side-to-move is invalid";
  const rows = board.split("/");
  if (rows.length !== 8) return "piece data does not contain 8 '/'-delimited rows";
  for (const row of rows) {
    const fault = findFaultInRow(row);
    if (fault) return `piece data is invalid (${fault})`;
  }
  if (enPassant[1] === (turn === "w" ? "3" : "6")) return "illegal en-passant square";
  for (const [king, side] of [
    ["K", "white"],
    ["k", "black"],
  ] as const) {
    if (!board.includes(king)) return `missing ${side} king`;
    if (board.indexOf(king) !== board.lastIndexOf(king)) return `too many ${side} kings`;
  }
  return /p/i.test(`${rows[0]}${rows[7]}`) ? "some pawns are on the edge rows" : undefined;
}

function findFaultInRow(row: string): string | undefined {
  const odd = /\d\d|[^\dpnbrqkPNBRQK]/.exec(row);
  if (odd) return odd[0].length === 2 ? "consecutive number" : "invalid piece";
  let squares = 0;
  for (const letter of row) squares += letter > "9" ? 1 : Number(letter);
  // chess.js says this of too few as well.
  return squares === 8 ? undefined : "too many squares in rank";
}

import { checkDepth, checkText } from "../arguments.js";
import { lettersOf, withAllFields } from "./fen.js";
import { findMove } from "./find-move.js";
import { hashOf } from "./hash.js";
import { setTag } from "./headers.js";
import { Move, sanOf, stateAfter, turnOf } from "./move.js";
import {
  type Color,
  DEFAULT_POSITION,
  FROM_THE_TOP,
  letterOf,
  type Piece,
  type PieceSymbol,
  pieceOf,
  type Square,
  squareIndex,
} from "./names.js";
import { readScore, settle } from "./read-pgn.js";
import { fenOf, forcedFenOf, rules, stateOf } from "./rules.js";
import { moveNumberOf, newScore, noteStart, type Score } from "./score.js";
import { writeScore } from "./write-pgn.js";

const EMPTY_BOARD = "8/8/8/8/8/8/8/8 w - - 0 1";
/** What the rules take in place of a square, to mean all of them. */
const ANYWHERE = 64;

type MoveFilter = { square?: Square; piece?: PieceSymbol };
type PositionComment = { fen: string; comment: string };

/** A game of chess, with the API of chess.js 1.4. It is plain data, so there is nothing to free. */
export class Chess {
  // It is not `#private`, which would fail behind the proxies of Vue and MobX.
  private score: Score = newScore();

  /** Starts from a FEN, as {@link load} reads it. */
  constructor(fen: string = DEFAULT_POSITION, { skipValidation = false }: { skipValidation?: boolean } = {}) {
    if (fen !== DEFAULT_POSITION) this.load(fen, { skipValidation });
  }

  /** Starts a new game on an empty board. */
  clear({ preserveHeaders = false }: { preserveHeaders?: boolean } = {}): void {
    this.restart(EMPTY_BOARD, preserveHeaders);
    Object.assign(this.score.headers, { SetUp: null, FEN: null });
  }

  /**
   * Starts a new game from a FEN, which may end after the side to move.
   * With `skipValidation` it need only be readable, and may lack kings.
   */
  load(
    fen: string,
    {
      skipValidation = false,
      preserveHeaders = false,
    }: { skipValidation?: boolean; preserveHeaders?: boolean } = {},
  ): void {
    this.restart(stateOf(checkText(fen, "a FEN"), skipValidation), preserveHeaders);
    noteStart(this.score, withAllFields(fen));
  }

  /** Starts a new game from the usual position. */
  reset(): void {
    this.restart(DEFAULT_POSITION, false);
  }

  /** For all that needs the plies or the comments, or changes the position. */
  private whole(): Score {
    return settle(this.score);
  }

  private restart(state: string, preserveHeaders: boolean): void {
    this.score = newScore(state, preserveHeaders ? this.score.headers : undefined);
  }

  /** The FEN. It has an en passant square only if the capture is legal, unless that is forced. */
  fen({ forceEnpassantSquare = false }: { forceEnpassantSquare?: boolean } = {}): string {
    return forceEnpassantSquare ? forcedFenOf(this.score.state) : fenOf(this.score.state);
  }

  /** A 64-bit hash of the position, in hexadecimal. */
  hash(): string {
    return hashOf(forcedFenOf(this.score.state));
  }

  turn(): Color {
    return turnOf(this.score.state);
  }

  /** Gives `color` the move by a null move, and says whether that was needed. It throws in check. */
  setTurn(color: Color): boolean {
    if (color === this.turn()) return false;
    this.move(null);
    return true;
  }

  moveNumber(): number {
    return moveNumberOf(this.score.state);
  }

  get(square: Square): Piece | undefined {
    const index = squareIndex(square);
    const letter = index === undefined ? "." : lettersOf(this.score.state).charAt(index ^ 56);
    return letter === "." ? undefined : pieceOf(letter);
  }

  /** The squares that hold such a piece, from a8 to h1. */
  findPiece(piece: Piece): Square[] {
    const [letters, wanted] = [lettersOf(this.score.state), letterOf(piece)];
    return FROM_THE_TOP.filter((_, place) => letters[place] === wanted);
  }

  /** The ranks from the eighth to the first. */
  board(): ({ square: Square; type: PieceSymbol; color: Color } | null)[][] {
    const letters = lettersOf(this.score.state);
    const squares = FROM_THE_TOP.map((square, place) => {
      if (letters[place] === ".") return null;
      const { type, color } = pieceOf(letters.charAt(place));
      return { square, type, color };
    });
    return [0, 8, 16, 24, 32, 40, 48, 56].map((first) => squares.slice(first, first + 8));
  }

  /** The board as text, with its labels. */
  ascii(): string {
    const edge = `   +${"-".repeat(24)}+`;
    const ranks = lettersOf(this.score.state).match(/.{8}/g) ?? [];
    const rows = ranks.map((letters, row) => ` ${8 - row} | ${[...letters].join("  ")} |`);
    return [edge, ...rows, edge, `     ${[..."abcdefgh"].join("  ")}`].join("\n");
  }

  squareColor(square: Square): "light" | "dark" | null {
    const index = squareIndex(square);
    if (index === undefined) return null;
    return (index ^ (index >> 3)) & 1 ? "light" : "dark";
  }

  /** Puts a piece on a square. It returns false for a bad piece or square, and for a second king. */
  put(piece: Piece, square: Square): boolean {
    const [letter, index] = [letterOf(piece), squareIndex(square)];
    if (letter === undefined || index === undefined) return false;
    if (/k/i.test(letter) && this.findPiece(piece).some((other) => other !== square)) return false;
    this.edit(index, letter.charCodeAt(0));
    return true;
  }

  /** Empties a square, and returns what stood there. */
  remove(square: Square): Piece | undefined {
    const [piece, index] = [this.get(square), squareIndex(square)];
    if (index !== undefined) this.edit(index, 0);
    return piece;
  }

  private edit(index: number, letter: number): void {
    this.whole().state = rules.call("put", [forcedFenOf(this.score.state)], index, letter);
    noteStart(this.score);
  }

  getCastlingRights(color: Color): { k: boolean; q: boolean } {
    const rights = this.score.state.split(" ")[2] ?? "";
    return { k: rights.includes(color === "w" ? "K" : "k"), q: rights.includes(color === "w" ? "Q" : "q") };
  }

  /** Sets the rights that are given. It returns false if a king or rook is not where one needs it. */
  setCastlingRights(color: Color, rights: Partial<Record<"k" | "q", boolean>>): boolean {
    const own = this.getCastlingRights(color);
    const wanted = { k: Boolean(rights.k ?? own.k), q: Boolean(rights.q ?? own.q) };
    const [white, black] =
      color === "w" ? [wanted, this.getCastlingRights("b")] : [this.getCastlingRights("w"), wanted];
    const fields = forcedFenOf(this.score.state).split(" ");
    fields[2] =
      [white.k && "K", white.q && "Q", black.k && "k", black.q && "q"].filter(Boolean).join("") || "-";
    this.whole().state = rules.call("load", [fields.join(" ")]);
    const now = this.getCastlingRights(color);
    return now.k === wanted.k && now.q === wanted.q;
  }

  /** The squares of the pieces that attack a square, pinned or not. By default, those of the side to move. */
  attackers(square: Square, attackedBy: Color = this.turn()): Square[] {
    const index = squareIndex(square);
    if (index === undefined) return [];
    return (rules.call("attackers", [this.fen()], index, Number(attackedBy === "w")).match(/../g) ??
      []) as Square[];
  }

  isAttacked(square: Square, attackedBy: Color): boolean {
    return this.attackers(square, attackedBy).length > 0;
  }

  /** A letter for each that holds: `c` check, `n` no moves, `i` insufficient material. */
  private status(): string {
    return rules.call("status", [this.fen()]);
  }

  isCheck(): boolean {
    return this.status().startsWith("c");
  }

  inCheck(): boolean {
    return this.isCheck();
  }

  isCheckmate(): boolean {
    return this.status().startsWith("cn");
  }

  isStalemate(): boolean {
    return this.status().startsWith("n");
  }

  isInsufficientMaterial(): boolean {
    return this.status().endsWith("i");
  }

  isThreefoldRepetition(): boolean {
    const { state, plies } = this.whole();
    const [board, turn, castling, enPassant, halfmoves] = state.split(" ");
    const same = `${board} ${turn} ${castling} ${enPassant} `;
    const recent = plies.slice(Math.max(0, plies.length - Number(halfmoves)));
    return recent.filter(({ before }) => before.startsWith(same)).length >= 2;
  }

  isDrawByFiftyMoves(): boolean {
    return Number(this.score.state.split(" ")[4]) >= 100;
  }

  /** Whether it is stalemate, or a draw by material, by threefold repetition or by fifty moves. */
  isDraw(): boolean {
    return /^n|i/.test(this.status()) || this.isDrawByFiftyMoves() || this.isThreefoldRepetition();
  }

  isGameOver(): boolean {
    return /[ni]/.test(this.status()) || this.isDrawByFiftyMoves() || this.isThreefoldRepetition();
  }

  /** The legal moves, of one square or kind of piece if that is given. They are SAN unless `verbose`. */
  moves(options?: MoveFilter & { verbose?: false }): string[];
  moves(options: MoveFilter & { verbose: true }): Move[];
  moves(options: MoveFilter & { verbose?: boolean }): string[] | Move[];
  moves({ square, piece, verbose = false }: MoveFilter & { verbose?: boolean } = {}): string[] | Move[] {
    const from = square ? squareIndex(String(square).toLowerCase()) : ANYWHERE;
    if (from === undefined) return [];
    const fen = this.fen();
    const listed = rules.call(
      "legal_moves",
      piece ? [fen, piece.length === 1 ? piece : "?"] : [fen],
      from,
      Number(Boolean(verbose)),
    );
    const lines = listed ? listed.split("\n") : [];
    return verbose ? lines.map((record) => new Move(fen, record)) : lines;
  }

  /**
   * Plays a move, or a null move for `null`. Text may be SAN or, unless `strict`, one of its
   * relatives such as `g1f3` and `Ng1-f3`.
   *
   * @throws A `RankfileError` whose `reason` says why the move is illegal.
   */
  move(
    move: string | { from: string; to: string; promotion?: string } | null,
    { strict = false }: { strict?: boolean } = {},
  ): Move {
    const before = this.score.state;
    const record = findMove(before, move, strict);
    this.whole().plies.push({ before, record });
    this.score.state = stateAfter(record);
    return new Move(before, record);
  }

  /** Takes back the last move, and returns it. What was put or removed since stays so. */
  undo(): Move | null {
    const last = this.whole().plies.pop();
    if (!last) return null;
    const [now, after] = [this.score.state, stateAfter(last.record)];
    this.score.state =
      now === after ? last.before : rules.call("take_back", [now, last.before, after].map(forcedFenOf));
    return new Move(this.score.state, last.record);
  }

  /** The moves that were played. They are SAN unless `verbose`. */
  history(options?: { verbose?: false }): string[];
  history(options: { verbose: true }): Move[];
  history(options: { verbose?: boolean }): string[] | Move[];
  history({ verbose = false }: { verbose?: boolean } = {}): string[] | Move[] {
    const { plies } = this.whole();
    return verbose
      ? plies.map(({ before, record }) => new Move(before, record))
      : plies.map(({ record }) => sanOf(record));
  }

  /** The number of sequences of `depth` legal moves. */
  perft(depth: number): number {
    return Number(rules.call("perft", [this.fen()], checkDepth(depth)));
  }

  /** The game as PGN, in lines of about `maxWidth` if that is given. */
  pgn({ newline = "\n", maxWidth = 0 }: { newline?: string; maxWidth?: number } = {}): string {
    return writeScore(this.whole(), newline, maxWidth);
  }

  /**
   * Replaces the game by the tags, main line and comments of one in PGN. `newlineChar` is a
   * regular expression for what stands in place of line breaks. With `strict`, moves must be SAN.
   *
   * @throws A `RankfileError` with the line, the column and the reason. The game then stays as it was.
   */
  loadPgn(
    pgn: string,
    { strict = false, newlineChar }: { strict?: boolean; newlineChar?: string } = {},
  ): void {
    const text = checkText(pgn, "PGN");
    this.score = readScore(newlineChar ? text.replace(new RegExp(newlineChar, "g"), "\n") : text, strict);
  }

  /**
   * Sets tags from names and values in turn, and returns all tags, with `null` for those not set.
   * @deprecated Use {@link setHeader} and {@link getHeaders}.
   */
  header(...args: string[]): Record<string, string | null> {
    for (let index = 0; index < args.length; index += 2) {
      const [name, value] = [args[index], args[index + 1]];
      if (typeof name === "string" && typeof value === "string") setTag(this.score.headers, name, value);
    }
    return this.score.headers;
  }

  setHeader(key: string, value: string): Record<string, string> {
    setTag(this.score.headers, key, value);
    return this.getHeaders();
  }

  /** Unsets a tag, and says whether its name is known. One of the seven of the roster becomes unknown. */
  removeHeader(key: string): boolean {
    const isKnown = Object.hasOwn(this.score.headers, key);
    if (isKnown) setTag(this.score.headers, key, null);
    return isKnown;
  }

  getHeaders(): Record<string, string> {
    return Object.fromEntries(
      Object.entries(this.score.headers).filter((tag): tag is [string, string] => tag[1] !== null),
    );
  }

  /** The comment on this position. It is `undefined` if there is none, though typed as in chess.js. */
  getComment(): string {
    return this.whole().comments.get(this.fen()) as string;
  }

  /** Comments on this position. Braces become square brackets, since PGN cannot hold them. */
  setComment(comment: string): void {
    this.whole().comments.set(
      this.fen(),
      checkText(comment, "a comment").replaceAll("{", "[").replaceAll("}", "]"),
    );
  }

  removeComment(): string {
    const comment = this.getComment();
    this.whole().comments.delete(this.fen());
    return comment;
  }

  /** The comments on the positions of the game. Those on moves that were taken back are dropped. */
  getComments(): PositionComment[] {
    const { state, plies, comments } = this.whole();
    const found = [...plies.map(({ before }) => before), state].map(fenOf).flatMap((fen) => {
      const comment = comments.get(fen);
      return comment === undefined ? [] : [{ fen, comment }];
    });
    this.whole().comments = new Map(found.map(({ fen, comment }) => [fen, comment]));
    return found;
  }

  removeComments(): PositionComment[] {
    const comments = this.getComments();
    this.whole().comments.clear();
    return comments;
  }

  /** @deprecated Use {@link removeComment}. */
  deleteComment(): string {
    return this.removeComment();
  }

  /** @deprecated Use {@link removeComments}. */
  deleteComments(): PositionComment[] {
    return this.removeComments();
  }
}

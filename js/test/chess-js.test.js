// The same calls on our `Chess` and on that of chess.js, which is run as a black box.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as peer from "chess.js";
import * as ours from "rankfile";
import { GAMES, Random } from "./random.js";

/** @typedef {ours.Chess} Chess */

const STARTS = [
  ours.DEFAULT_POSITION,
  "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
  "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 41",
  "4k3/pppppppp/8/1P1P1P1P/p1p1p1p1/8/PPPPPPPP/4K3 w - - 0 1",
  "1k6/ppp5/8/8/4Q2Q/8/3N1N2/K2N3Q w - - 80 60",
  "7k/6b1/8/8/8/2N5/1B6/K7 b - - 0 1",
];

/**
 * What a call gives, as plain data with its keys in order, or the message that it throws.
 * @param {() => unknown} call
 */
function outcome(call) {
  try {
    return JSON.stringify(call(), (_, value) => (value === undefined ? "undefined" : value));
  } catch (error) {
    return `throws ${/** @type {Error} */ (error).message}`;
  }
}

class Pair {
  /** @param {ConstructorParameters<typeof ours.Chess>} start */
  constructor(...start) {
    this.ours = new ours.Chess(...start);
    this.theirs = /** @type {Chess} */ (/** @type {unknown} */ (new peer.Chess(...start)));
  }

  /** @param {(chess: Chess) => unknown} call */
  agree(call, note = "") {
    const fen = this.theirs.fen();
    const [got, expected] = [this.ours, this.theirs].map((chess) => outcome(() => call(chess)));
    assert.equal(got, expected, `${call} ${note} in ${fen}\nours:   ${got}\ntheirs: ${expected}`);
  }

  /** @param {Random} random */
  agreeOnPosition(random) {
    const square = random.pick(ours.SQUARES);
    const type = random.pick(/** @type {const} */ (["p", "n", "b", "r", "q", "k"]));
    const color = random.pick(/** @type {const} */ (["w", "b"]));
    this.agree((c) => [c.fen(), c.turn(), c.moveNumber(), c.board(), c.ascii(), c.getCastlingRights(color)]);
    // Where a king can be taken, chess.js goes on as if it were still there.
    if (this.ours.moves({ verbose: true }).some((move) => move.captured === "k")) {
      this.agree((c) => c.moves({ verbose: true }).map((move) => move.lan));
      return;
    }
    this.agree((c) => c.moves());
    this.agree((c) => c.moves({ piece: type }), type);
    // With a square, chess.js leaves out what tells a move from that of another piece.
    this.agree((c) => c.moves({ square, verbose: true }).map((move) => move.lan), square);
    this.agree((c) => c.moves({ square, piece: type }).length, square + type);
    this.agree((c) => [c.get(square), c.findPiece({ type, color }), c.squareColor(square)], square);
    this.agree((c) => [c.attackers(square), c.attackers(square, color), c.isAttacked(square, color)], square);
    this.agree((c) => [c.isCheck(), c.inCheck(), c.isCheckmate(), c.isStalemate(), c.isDrawByFiftyMoves()]);
  }
}

/** @param {ours.Move} move */
function described(move) {
  const castles = [move.isKingsideCastle(), move.isQueensideCastle()];
  return [move, castles, move.isCapture(), move.isPromotion(), move.isEnPassant(), move.isBigPawn()];
}

test("it has every export and public method of chess.js", () => {
  assert.deepEqual(Object.keys(ours), Object.keys(peer));
  for (const [mine, theirs] of [
    [ours.Chess, peer.Chess],
    [ours.Move, peer.Move],
  ]) {
    const methods = Object.getOwnPropertyNames(theirs.prototype).filter((it) => !it.startsWith("_"));
    assert.deepEqual(
      methods.filter((it) => !(it in mine.prototype)),
      [],
    );
  }
  assert.deepEqual(JSON.parse(JSON.stringify(ours)), JSON.parse(JSON.stringify(peer)));
  const [mine, theirs] = [ours, peer].map((it) => it.xoroshiro128((7n << 90n) + 12345n));
  for (let draw = 0; draw < 100; draw++) assert.equal(mine(), theirs());
});

test("random games agree in every position", () => {
  for (let seed = 0; seed < GAMES; seed++) {
    const [random, pair] = [new Random(seed), new Pair(STARTS[seed % STARTS.length])];
    for (let ply = 0; ply < 120 && !pair.ours.isGameOver(); ply++) {
      const { san, lan, from, to, promotion } = random.pick(pair.ours.moves({ verbose: true }));
      const chosen = random.pick([san, lan, { from, to, promotion: promotion ?? "q" }]);
      pair.agree((c) => described(c.move(chosen)), san);
      pair.agreeOnPosition(random);
      pair.agree((c) => [c.hash(), c.fen({ forceEnpassantSquare: true })]);
      pair.agree((c) => [c.isInsufficientMaterial(), c.isThreefoldRepetition(), c.isDraw(), c.isGameOver()]);
      if (random.below(8) === 0) pair.agree((c) => c.moves({ verbose: true }).map(described));
      if (random.below(8) === 0) pair.agree((c) => c.setComment(`at {ply} ${ply}`));
      if (random.below(8) === 0) pair.agree((c) => [c.undo(), c.getComment(), c.hash()]);
    }
    pair.agree((c) => [c.history(), c.history({ verbose: true }), c.perft(2)]);
    pair.agree((c) => [c.getComments(), c.pgn(), c.header()]);
    const pgn = pair.theirs.pgn();
    pair.agree(
      (c) => [c.loadPgn(pgn), c.history({ verbose: true }), c.getComments(), c.getHeaders(), c.pgn()],
      pgn,
    );
    pair.agree((c) => [c.removeComment(), c.removeComments(), c.getComments()]);
    const maxWidth = 1 + random.below(80);
    pair.agree((c) => c.pgn({ maxWidth, newline: "<br>" }), String(maxWidth));
  }
});

test("edited boards agree, valid or not", () => {
  for (let seed = 0; seed < GAMES * 4; seed++) {
    const [random, pair] = [new Random(seed), new Pair(STARTS[seed % STARTS.length])];
    if (seed % 3 === 0) pair.agree((c) => c.clear());
    for (let edit = 0; edit < 10; edit++) {
      const square = random.pick(ours.SQUARES);
      const color = random.pick(/** @type {const} */ (["w", "b"]));
      const type = /** @type {ours.PieceSymbol} */ (random.pick(/[18]/.test(square) ? "nbrqk" : "pnbrqk"));
      const rights = { [random.pick("kq")]: random.below(2) === 0 };
      if (random.below(3) === 0) pair.agree((c) => c.remove(square), square);
      else pair.agree((c) => c.put({ type, color }, square), color + type + square);
      pair.agree((c) => [c.getHeaders(), c.setCastlingRights(color, rights)], JSON.stringify(rights));
      pair.agreeOnPosition(random);
    }
    const moves = () => pair.ours.moves({ verbose: true }).filter((move) => move.captured !== "k");
    for (let ply = 0; ply < 6 && moves().length > 0; ply++) {
      const { san } = random.pick(moves());
      pair.agree((c) => c.move(san), san);
      pair.agreeOnPosition(random);
    }
  }
});

test("what is put or removed in mid-game outlasts an undo", () => {
  const pair = new Pair();
  pair.agree((c) => [c.move("e4"), c.put({ type: "q", color: "w" }, "a4"), c.move("e5"), c.remove("h1")]);
  pair.agree((c) => [c.getHeaders(), c.undo()?.san, c.board(), c.undo()?.san, c.board(), c.undo()]);
});

test("the same spellings of a move are taken and refused", () => {
  for (let seed = 0; seed < GAMES; seed++) {
    const [random, pair] = [new Random(seed), new Pair(STARTS[seed % STARTS.length])];
    for (let ply = 0; ply < 12 && !pair.ours.isGameOver(); ply++) {
      const moves = pair.ours.moves({ verbose: true });
      const { san, lan, from, to, piece, promotion = "" } = random.pick(moves);
      const [letter, end] = [piece.toUpperCase(), to + promotion.toUpperCase()];
      const spellings = [
        san,
        lan,
        `${san}!?`,
        san.replace(/[+#]?$/, "#"),
        san.toLowerCase(),
        san.replace("x", ""),
        san.replace("=", ""),
      ];
      spellings.push(
        san.replaceAll("O", "0"),
        `${from}-${end}`,
        `${letter}${from}x${end}`,
        piece + from + end,
      );
      spellings.push(`N${from}${end}`, from + random.pick(ours.SQUARES.filter((it) => !/[18]/.test(it))));
      // chess.js takes the first of several moves that a text could mean.
      if (moves.filter((it) => it.piece === piece && it.to === to).length === 1) {
        spellings.push(
          letter + end,
          `${letter}x${end}`,
          letter + from[0] + end,
          `${letter}${from[1]}x${end}`,
        );
      }
      for (const text of spellings) {
        const strict = random.below(4) === 0;
        pair.agree((c) => [c.move(text, { strict }).san, c.undo()?.lan], `${text} ${strict}`);
      }
      pair.agree((c) => c.move(san));
    }
  }
});

test("bad moves throw the same messages", () => {
  const pair = new Pair("r1r3k1/1P6/8/3pP3/8/8/8/R3K2R w KQ d6 0 1");
  const texts = [
    "",
    "e7",
    "b8",
    "b8q",
    "b8=q",
    "e1h1",
    "Kg1",
    "o-o",
    "ed",
    " e6",
    "0000",
    "Z0",
    "e5e6q",
    "exd6 e.p.",
  ];
  const objects = [
    {},
    { from: "b7", to: "b8" },
    { from: "b7", to: "b8", promotion: "Q" },
    { from: "e1", to: "h1" },
  ];
  for (const move of [...texts, ...objects, undefined, 5]) {
    pair.agree((c) => [c.move(/** @type {string} */ (move)), c.undo()], JSON.stringify(move));
  }
});

test("null moves, turns and repetitions agree", () => {
  const pair = new Pair();
  pair.agree((c) => [
    c.move(null),
    c.move("--"),
    c.setTurn("w"),
    c.setTurn("b"),
    c.history(),
    c.fen(),
    c.pgn(),
  ]);
  pair.agree((c) => [c.undo(), c.reset(), ...["e4", "f5", "Qh5"].map((san) => c.move(san))]);
  pair.agree((c) => c.setTurn("w"));
  pair.agree((c) => c.reset());
  for (const san of "Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6".split(" ")) {
    pair.agree((c) => [c.move(san), c.isThreefoldRepetition(), c.isDraw()]);
  }
  assert.ok(pair.ours.isThreefoldRepetition());
});

test("damaged FENs get the same verdicts", () => {
  const [random, verdicts] = [new Random(1), new Set()];
  for (let round = 0; round < GAMES * 400; round++) {
    const fen = random.damage(random.pick(STARTS).replace(" - ", random.pick([" - ", " e3 ", " e6 "])));
    // chess.js reads a number as far as it is one.
    if (!/^(\S*\s+){4}\d+\s+\d+$/.test(fen) && fen.split(/\s+/).length === 6) continue;
    assert.deepEqual(ours.validateFen(fen), peer.validateFen(fen), fen);
    verdicts.add(ours.validateFen(fen).error);
  }
  assert.ok(verdicts.size >= 14, `only ${verdicts.size} kinds of verdict`);
});

test("FENs load alike", () => {
  const [pair, board] = [new Pair(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"];
  const tails = [
    "",
    " b",
    " b Kq",
    " b qkQK e3",
    "  b K-k - 3",
    " b - - 0 0",
    " b HAha -",
    " b - - -1 1",
    " b - e6",
  ];
  for (const fen of [...tails.map((tail) => board + tail), "8/8/8/8/8/8/8/K7 w - - 0 1", "", "8/8 w"]) {
    pair.agree(
      (c) => [c.load(fen), c.fen(), c.fen({ forceEnpassantSquare: true }), c.hash(), c.header()],
      fen,
    );
  }
  pair.agree((c) => [c.load("8/8/8/8/3n4/8/8/8 b", { skipValidation: true }), c.moves(), c.perft(3)]);
});

test("headers agree", () => {
  const pair = new Pair();
  pair.agree((c) => [
    c.pgn(),
    c.setHeader("Zed", "z"),
    c.setHeader("ECO", "A00"),
    c.header("A", "b", "C"),
    c.pgn(),
  ]);
  pair.agree((c) =>
    ["White", "ECO", "ECO", "Zed", "Unknown"].map((name) => [c.removeHeader(name), c.getHeaders()]),
  );
  pair.agree((c) => [c.setHeader("Result", "1-0"), c.load(STARTS[2], { preserveHeaders: true }), c.pgn()]);
  pair.agree((c) => [
    c.setComment("first"),
    c.pgn(),
    c.move("g1=Q"),
    c.pgn(),
    c.deleteComment(),
    c.deleteComments(),
  ]);
  pair.agree((c) => [c.clear({ preserveHeaders: true }), c.getHeaders(), c.clear(), c.getHeaders()]);
});

test("PGN loads alike", () => {
  const pair = new Pair();
  for (const pgn of [
    "",
    "*",
    '[White "a"]',
    '[Result "0-1"]\n\n1. e4 1-0',
    '[Result "0-1"]\r\n\r\n1.e4',
    '[A "1"][A "2"] [ White "Müller ♞" ] 5. e4 9. e5 1/2-1/2',
    "{first} 1. e4 { a\nb\r\n c } e5 {} 2. Nf3 ;rest\nNc6",
    "1. e4! $1 {main} (1. Ke4 {side} (1. d4)) 1... e5?! 2. g1f3 Nb8-c6 3. Bb5+ a6 4. 0-0",
    `[FEN "${STARTS[2]}"]\n41... gxh1Q 42. b8=N+`,
    `[SetUp "0"][fen "${STARTS[1]}"] 1. O-O`,
    `[SetUp "1"][FEN "${STARTS[0]}"] 1. e4`,
    '[SetUp "1"] 1. e4',
    '[Variant "Three-check"] 1. e4',
    '[FEN "4k3/8/8/8/8/8/4R3/4K3 w"] 1. Kd1+',
    '[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]',
    "1. e4 e4",
    "hello",
  ]) {
    pair.agree(
      (c) => [c.loadPgn(pgn), c.history({ verbose: true }), c.getComments(), c.header(), c.pgn()],
      pgn,
    );
  }
  pair.agree((c) => [c.loadPgn('[White "a"]::1. Pc2c4:e5', { newlineChar: ":" }), c.pgn()]);
  pair.agree((c) => [c.loadPgn("1. e4 f5 2. Qh5", { strict: true }), c.pgn()]);
  pair.agree((c) => c.loadPgn("1. e4 e7e5", { strict: true }));
});

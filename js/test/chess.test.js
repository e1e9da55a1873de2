// Where our `Chess` does more than that of chess.js, or differs from it on purpose.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess, DEFAULT_POSITION, SQUARES } from "rankfile";
import { GAMES, Random } from "./random.js";

/** @param {string} pgn */
function loaded(pgn) {
  const chess = new Chess();
  chess.loadPgn(pgn);
  return chess;
}

test("perft gives the published counts", () => {
  assert.equal(new Chess().perft(0), 1);
  assert.equal(new Chess().perft(5), 4_865_609);
  assert.equal(
    new Chess("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -").perft(4),
    4_085_603,
  );
  assert.equal(new Chess("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w").perft(5), 674_624);
  assert.equal(new Chess("kBQQQQQQ/BR5Q/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/QQQQQQQK w").moves().length, 271);
  for (const depth of [-1, 1.5, 65, Number.NaN]) assert.throws(() => new Chess().perft(depth), RangeError);
});

test("an illegal move has its reason", () => {
  const chess = loaded("1. d4 d5");
  assert.throws(() => chess.move("Bc4"), {
    message: "Invalid move: Bc4",
    reason: /blocked by the pawn on e2/,
  });
  assert.throws(() => chess.move({ from: "f1", to: "c4" }), { reason: /blocked by the pawn on e2/ });
  assert.throws(() => chess.move("nf3"), { reason: "this move is written Nf3" });
  assert.throws(() => chess.move({ from: "f1", to: "z4" }), { reason: /must be squares/ });
  assert.deepEqual(chess.history(), ["d4", "d5"]);
});

test("a move that could be several is refused", () => {
  const chess = new Chess("7k/1P6/8/8/1N6/8/1N6/K7 w - - 0 1");
  assert.throws(() => chess.move("Nbd3"), { reason: /ambiguous/ });
  assert.throws(() => chess.move("b7b8"), { reason: /promot/ });
  assert.throws(() => loaded("1. d3 a6 2. Bd2 a5").move("bb4"), /Invalid move/);
  assert.ok(chess.moves({ square: "b2" }).includes("N2d3"));
});

test("rights that the pieces do not bear out are dropped", () => {
  const chess = new Chess("4k3/8/8/3P4/8/8/8/4K2R w KQkq e6 0 1");
  assert.equal(chess.fen(), "4k3/8/8/3P4/8/8/8/4K2R w K - 0 1");
  assert.equal(new Chess("4k3/8/8/8/8/8/8/1R2K1R1 w KQ - 0 1").fen().split(" ")[2], "-");
});

test("an en passant capture that is illegal does not make a position new", () => {
  const chess = loaded('[FEN "4k3/2p5/8/KP5r/8/8/8/8 b"] 1... c5');
  assert.equal(chess.fen({ forceEnpassantSquare: true }), "4k3/8/8/KPp4r/8/8/8/8 w - c6 0 2");
  for (const san of "Ka4 Ke7 Ka5 Ke8 Ka4 Ke7 Ka5 Ke8".split(" ")) chess.move(san);
  assert.ok(chess.isThreefoldRepetition());
});

test("a FEN that cannot be read is refused even without validation", () => {
  for (const fen of ["8/8 w", "x7/8/8/8/8/8/8/8 w", "8/8/8/8/8/8/8/8 x", "8/8/8/8/8/8/8/8 w - - 1x 1"]) {
    assert.throws(() => new Chess(fen, { skipValidation: true }), /^Error: Invalid FEN: ./, fen);
  }
  assert.throws(() => new Chess(DEFAULT_POSITION.replace(/1$/, "9".repeat(30))), /Invalid FEN/);
  assert.throws(() => new Chess(/** @type {never} */ (null)), TypeError);
});

test("faulty PGN has its place and cause, and leaves the game as it was", () => {
  const chess = loaded("1. c4");
  for (const [pgn, line, column, reason] of /** @type {const} */ ([
    ['[White "♞"]\n\n1. d4 {😀} d5 2. Bc4', 3, 17, /blocked by the pawn on e2/],
    ["1. e4\r\n{never", 2, 1, /comment is never closed/],
    ["1. e4 (1. d4 (1. c4) e5", 1, 7, /variation is never closed/],
    ["1. e4 ) e5", 1, 7, /unexpected "\)"/],
    ["[White a]", 1, 1, /a tag is written/],
    ["1. e4 *\n\n1. d4 *", 3, 1, /readPgn/],
    ['1. e4\n[Event "Two"]', 2, 1, /readPgn/],
    ['[Variant "Atomic"] 1. e4', 1, 1, /a game of Atomic/],
    ['\n[FEN "8/8 w"]', 2, 1, /8 '\/'-delimited rows/],
  ])) {
    assert.throws(() => chess.loadPgn(pgn), { line, column, reason }, pgn);
  }
  assert.deepEqual(chess.history(), ["c4"]);
});

test("PGN that chess.js refuses is read", () => {
  const chess = loaded(
    '\ufeff% note\n[A1 "x \\"y\\" \\\\"][B "say "hi""]\n1. e4 {a} {b} (1. d4) {c} -- 2. e5 f5 3. exf6e.p. *{end}',
  );
  assert.deepEqual(chess.history(), ["e4", "--", "e5", "f5", "exf6"]);
  assert.deepEqual(
    chess.getComments().map(({ comment }) => comment),
    ["a b c", "end"],
  );
  assert.deepEqual([chess.getHeaders().A1, chess.getHeaders().B], ['x "y" \\', 'say "hi"']);
});

test("names and comments stay text", () => {
  const chess = loaded("1. e4");
  for (const name of ["White", "__proto__", "constructor"]) chess.setHeader(name, 'a"] [Result "\\\n1-0');
  chess.setComment("} e5 } Nf3 {");
  const again = loaded(chess.pgn());
  assert.deepEqual(again.history(), ["e4"]);
  assert.equal(again.getComment(), "] e5 ] Nf3 [");
  const changed = Object.entries(again.getHeaders()).filter(([, value]) => value === 'a"] [Result "\\ 1-0');
  assert.deepEqual(
    changed.map(([name]) => name),
    ["White", "__proto__", "constructor"],
  );
  chess.setHeader('A "b"] [C', "d");
  assert.throws(() => chess.pgn(), /Invalid header name/);
});

test("wrapped PGN reads back", () => {
  const chess = loaded("1. e4 e5 2. Nf3 {a long comment of some words} Nc6 3. Bb5 {x} a6 1-0");
  for (let maxWidth = 1; maxWidth < 60; maxWidth++) {
    assert.equal(loaded(chess.pgn({ maxWidth })).pgn(), chess.pgn());
  }
});

test("every method sees the moves and comments of a game that was just loaded", () => {
  const pgn = "1. Nf3 {a} Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 {b} *";
  /** @type {((chess: Chess) => unknown)[]} */
  const calls = [
    (c) => [c.move("e4"), c.undo(), c.undo()],
    (c) => [c.put({ type: "q", color: "w" }, "a4"), c.getHeaders(), c.undo()],
    (c) => c.setCastlingRights("w", { k: false }),
    (c) => c.isGameOver(),
    (c) => c.setComment("c"),
    (c) => c.removeComment(),
    (c) => c.removeComments(),
    (c) => c.clear(),
  ];
  for (const call of calls) {
    const [fresh, used] = [loaded(pgn), loaded(pgn)];
    used.history();
    assert.deepEqual(
      [call(fresh), fresh.fen(), fresh.pgn()],
      [call(used), used.fen(), used.pgn()],
      String(call),
    );
  }
});

test("damaged input is read or refused, and what is read can be written and read again", () => {
  const random = new Random(2);
  const pgn = `[White "A \\"B\\""]\n[FEN "${DEFAULT_POSITION}"]\n1. e4 {x} e5 $1 (1... c5 ;y\n) 2. Nf3!? Nc6 3. Bb5 a6 4. O-O 1-0`;
  let refused = 0;
  for (let round = 0; round < GAMES * 300; round++) {
    const chess = new Chess();
    const [text, fen] = [random.damage(pgn), random.damage(DEFAULT_POSITION)];
    try {
      if (round % 2) chess.loadPgn(text);
      else chess.load(fen, { skipValidation: true });
      if (round % 4 === 0) chess.move(random.damage(random.pick(chess.moves()) ?? ""));
    } catch (error) {
      assert.ok(
        /** @type {import("rankfile").RankfileError} */ (error).reason,
        `${error} for ${text} or ${fen}`,
      );
      refused++;
      continue;
    }
    assert.equal(chess.moves().length, chess.perft(1), fen);
    assert.equal(chess.board().flat().length, SQUARES.length);
    if (round % 2) assert.equal(loaded(chess.pgn()).fen(), chess.fen(), text);
  }
  assert.ok(refused > GAMES * 100 && refused < GAMES * 280, `${refused} were refused`);
});

test("long input neither overflows nor stalls", () => {
  const shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(10_000);
  assert.equal(loaded(shuffle).history().length, 40_000);
  assert.equal(
    loaded(`1. e4 ${"(".repeat(200_000)}${")".repeat(200_000)} {${"x".repeat(5e6)}}`).getComment().length,
    5e6,
  );
  for (const letter of ["1", "!", "[", "a", '[a "', "\\"]) {
    assert.throws(() => new Chess().move(letter.repeat(200_000)), /Invalid move/);
    assert.throws(() => loaded(`[a "${letter.repeat(200_000)}`), /Invalid PGN/);
  }
});

test("a game works behind a proxy and as a deep copy", () => {
  const chess = new Proxy(loaded("1. e4"), {});
  const copy = Object.setPrototypeOf(structuredClone({ ...chess }), Chess.prototype);
  chess.move("e5");
  copy.move("c5");
  assert.deepEqual(
    [chess.history(), copy.history()],
    [
      ["e4", "e5"],
      ["e4", "c5"],
    ],
  );
});

test("games that are dropped hold no memory", () => {
  const play = (/** @type {number} */ games) => {
    for (let game = 0; game < games; game++) new Chess().move("e4");
    return process.memoryUsage().external;
  };
  const before = play(1000);
  assert.ok(play(100_000) < before + 1e6);
});

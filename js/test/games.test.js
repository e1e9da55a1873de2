import assert from "node:assert/strict";
import { test } from "node:test";
import { Chess } from "rankfile";
import { FreeBoard, Game, gameNames, readPgn } from "rankfile/games";
import { Random } from "./random.js";

const DEFINITIONS = "[leapers:chess]\ncustomPiece1 = z:NZ\nstartFen = 4k3/8/8/8/8/8/8/Z3K3 w - - 0 1\n";

/** Makes WebAssembly forget every game that is in use. */
function crowdOut() {
  for (let count = 0; count < 300; count++) new Game("tic-tac-toe");
}

test("perft gives the published counts", () => {
  for (const [name, depth, nodes] of /** @type {const} */ ([
    ["chess", 4, 197_281],
    ["atomic", 4, 197_326],
    ["antichess", 4, 153_299],
    ["horde", 4, 23_310],
    ["xiangqi", 3, 79_666],
    ["capablanca", 3, 25_228],
    ["reversi", 6, 8200],
    ["tic-tac-toe", 6, 54_720],
    ["chess", 0, 1],
  ])) {
    assert.equal(new Game(name).perft(depth), nodes, name);
  }
  assert.throws(() => new Game().perft(40), { reason: /./ });
});

test("every game can be played, made again, drawn and taken back", () => {
  assert.ok(gameNames().length > 20);
  for (const name of [...gameNames(), "reversi:4", "mnk:4,5,3"]) {
    const [random, game] = [new Random(name.length), new Game(name)];
    const positions = [game.position()];
    while (positions.length < 24 && !game.status().ending) {
      const move = random.pick(game.moves());
      assert.deepEqual(game.play(random.pick([move, move.san, move.uci])), move, name);
      positions.push(game.position());
    }
    const seen = () => [game.name, game.status(), game.board(), game.diagram(), game.svg(), game.turn()];
    const before = seen();
    crowdOut();
    assert.deepEqual(seen(), before, name);
    assert.equal(new Game(name, { position: game.position() }).position(), game.position());
    do assert.equal(game.position(), positions.pop(), name);
    while (game.undo());
    assert.deepEqual(positions, []);
  }
});

test("a game of chess agrees with `Chess`", () => {
  const [random, game, chess] = [new Random(5), new Game(), new Chess()];
  while (!chess.isGameOver()) {
    assert.deepEqual(
      game
        .moves()
        .map(({ san }) => san)
        .sort(),
      chess.moves().sort(),
    );
    game.play(chess.move(random.pick(chess.moves())).lan);
    assert.equal(game.position(), chess.fen());
  }
});

test("a game tells how it stands", () => {
  const game = new Game("Chess");
  game.playAll("1. f3 e5 {weak} 2. g4 Qh4");
  assert.equal(game.name, "chess");
  assert.deepEqual(game.status().ending, { winner: "black", reason: "checkmate" });
  assert.equal(game.status().check, "e1");
  assert.deepEqual(game.history().at(-1), {
    san: "Qh4#",
    uci: "d8h4",
    from: "d8",
    to: "h4",
    isCapture: false,
  });
  assert.deepEqual(game.board()[4][7], { square: "h4", side: "black", letter: "q", name: "black queen" });
  assert.match(
    game.pgn({ White: "Fool" }),
    /\[White "Fool"\].*\[Result "0-1"\]\n\n1\. f3 e5 2\. g4 Qh4# 0-1\n\n$/s,
  );
  assert.equal(game.chooseMove(), null);
  game.undo();
  assert.equal(game.chooseMove({ level: 3, seed: 7 })?.san, "Qh4#");
});

test("a refused move says why, and changes nothing", () => {
  const game = new Game();
  assert.throws(() => game.playAll("d4 d5 Bc4"), /Bc4: the bishop on f1 is blocked by the pawn on e2/);
  assert.throws(() => game.play("Ke2"), { reason: /e2/ });
  assert.throws(() => game.moves("j9"), /no square "j9"/);
  assert.deepEqual([game.history(), game.position()], [[], new Chess().fen()]);
  assert.throws(() => new Game("chequers"), /unknown game "chequers": the games are chess, /);
  assert.throws(() => new Game("chess", { position: "8/8/8/8/8/8/8/8 w" }), /king/);
  assert.throws(() => new Game("chess960", { position: 960 }), /0 to 959/);
  assert.throws(() => new Game("reversi").pgn(), /PGN cannot hold a game of reversi/);
  assert.throws(() => game.play(/** @type {never} */ (3)), TypeError);
  assert.throws(() => game.chooseMove({ level: 6 }), RangeError);
});

test("a forced pass may be left out", () => {
  let passes = 0;
  for (let seed = 0; seed < 20; seed++) {
    const [random, full, short] = [new Random(seed), new Game("reversi:4"), new Game("reversi:4")];
    while (!full.status().ending) {
      const move = full.play(random.pick(full.moves()));
      if (move.to) short.play(move);
      else passes++;
    }
    assert.deepEqual(short.history(), full.history());
  }
  assert.ok(passes > 0);
});

test("a copy plays on apart", () => {
  const game = new Game("crazyhouse");
  game.playAll("e4 d5 exd5 Qxd5");
  const copy = game.clone();
  game.play("P@e4");
  copy.play("Nc3");
  assert.deepEqual([game.undo()?.from, copy.undo()?.from], [null, "b1"]);
  assert.equal(copy.position(), game.position());
});

test("boards of other sizes, Chess960 and definitions", () => {
  assert.equal(new Game("minichess", { position: "k2/3/1R1/2K w" }).moves("b2").length, 5);
  assert.match(new Game("chess960", { position: 0 }).pgn(), /\[FEN "bbqnnrkr\//);
  const game = new Game("leapers", { definitions: DEFINITIONS });
  assert.deepEqual(
    game
      .moves("a1")
      .map(({ to }) => to)
      .sort(),
    ["b3", "c2", "c4", "d3"],
  );
  game.play("a1c4");
  const [read] = readPgn(game.pgn(), { definitions: DEFINITIONS });
  assert.deepEqual([read.game, read.moves[0].fen], ["leapers", game.position()]);
  assert.throws(() => new Game("x", { definitions: "[x:chess]\nmaxRank = wide" }), /bad definitions: .*2/);
});

test("a free board moves either side", () => {
  const board = new FreeBoard({ rows: 3, columns: 12 });
  board.put("R", "a1");
  board.put("n", "l1");
  assert.deepEqual(
    board
      .moves("a1")
      .filter((move) => move.isCapture)
      .map((move) => move.uci),
    ["a1l1"],
  );
  board.play("l1k3 k3i2");
  assert.throws(() => board.play("a1a2 a2b3"), { reason: /rook/ });
  assert.throws(() => board.put("X", "a1"), /a piece is a letter/);
  assert.throws(() => board.remove("a4"), /no square "a4"/);
  crowdOut();
  assert.deepEqual(
    board
      .board()
      .flat()
      .flatMap((piece) => piece?.square ?? []),
    ["i2", "a1"],
  );
  board.remove("a1");
  assert.equal(new FreeBoard(board.diagram()).moves().length, 4);
  assert.throws(() => new FreeBoard({ rows: 27, columns: 1 }), RangeError);
  assert.throws(() => new FreeBoard("k.\n..."), /./);
});

test("a free board of any size is made again as it was", () => {
  const random = new Random(1);
  const boards = [1, 2, 3, 10, 26].flatMap((rows) =>
    [1, 2, 3, 26].map((columns) => {
      const board = new FreeBoard({ rows, columns });
      for (let count = 0; count < 5; count++) {
        board.put(
          random.pick("KQRBNPkqrbnp"),
          String.fromCharCode(97 + random.below(columns)) + (1 + random.below(rows)),
        );
      }
      return board;
    }),
  );
  const before = boards.map((board) => board.board());
  crowdOut();
  assert.deepEqual(
    boards.map((board) => board.board()),
    before,
  );
});

test("each option changes the picture, and its words stay text", () => {
  const game = new Game();
  /** @type {import("rankfile/games").SvgOptions[]} */
  const options = [
    {},
    { flipped: true },
    { coordinates: false },
    { movesFrom: "g1" },
    { arrows: [{ from: "e2", to: "e4" }] },
    { arrows: [{ from: "e2", to: "e4", color: "red" }] },
    { squares: [{ square: "e4", color: "blue" }] },
    { title: "<script>" },
    { caption: "<script>" },
  ];
  const pictures = options.map((it) => game.svg(it));
  assert.equal(new Set(pictures).size, options.length);
  for (const picture of pictures) assert.ok(picture.includes("<svg") && !picture.includes("<script"));
  assert.throws(() => game.svg({ arrows: [{ from: "e2", to: "e9" }] }), /no square "e9"/);
});

test("damaged names, positions and moves are read or refused", () => {
  const random = new Random(3);
  const starts = gameNames().map((name) => new Game(name));
  let refused = 0;
  for (let round = 0; round < 1500; round++) {
    const start = random.pick(starts);
    const texts = [start.name, start.position(), random.pick(start.moves()).san];
    texts[round % 3] = random.damage(texts[round % 3]);
    try {
      new Game(texts[0], { position: texts[1] }).play(texts[2]);
    } catch (error) {
      assert.ok(/** @type {import("rankfile").RankfileError} */ (error).reason, `${error} for ${texts}`);
      refused++;
    }
  }
  assert.ok(refused > 500 && refused < 1500);
});

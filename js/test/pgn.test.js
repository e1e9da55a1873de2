import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Chess as Peer } from "chess.js";
import { Chess } from "rankfile";
import { readPgn, writePgn } from "rankfile/games";
import { Random } from "./random.js";

const CASES = new URL("../../crates/rankfile-pgn/tests/cases/", import.meta.url);
const CORPUS = process.env.RANKFILE_CORPUS;
const ANNOTATED =
  '[White "Ärger"]\n\n{start} 1. e4! {best} ({or} 1. d4 d5 (1... Nf6 $14)) (1. c4) 1... e5 1-0';

/** Each case of the Rust reader, with what it must give. */
const cases = readdirSync(CASES)
  .filter((name) => name.endsWith(".json"))
  .map((name) => ({
    name,
    bytes: readFileSync(new URL(name.replace(/json$/, "pgn"), CASES)),
    /** @type {{error?: {line: number}, tags: Record<string, string>, uci: string, fen: string}[]} */
    expected: JSON.parse(readFileSync(new URL(name, CASES), "utf8")).games,
  }));

/** @param {import("rankfile/games").PgnGame} game */
const lastFen = (game) => game.moves.at(-1)?.fen ?? game.start;

test("variations, comments and glyphs are nested", () => {
  const [game] = readPgn(ANNOTATED);
  const [e4, e5] = game.moves;
  assert.deepEqual(
    [game.game, game.tags, game.comments],
    ["chess", { White: "Ärger", Result: "1-0" }, ["start"]],
  );
  assert.deepEqual([e4.san, e4.nags, e4.comments, e5.uci], ["e4", [1], ["best"], "e7e5"]);
  assert.deepEqual(
    e4.variations.map((line) => line.map(({ san }) => san)),
    [["d4", "d5"], ["c4"]],
  );
  assert.deepEqual(e4.variations[0][0].commentsBefore, ["or"]);
  assert.deepEqual(e4.variations[0][1].variations[0][0].nags, [14]);
  assert.deepEqual([...readPgn(writePgn(game))][0].moves, game.moves);
});

test("the model-labelled cases are read, and written so that they read the same", () => {
  assert.ok(cases.length > 50);
  for (const { name, bytes, expected } of cases) {
    /** @type {unknown[]} */
    const found = [];
    for (const game of readPgn(bytes, { onFault: ({ line }) => found.push(line) })) {
      found.push([game.moves.map(({ uci }) => uci).join(" "), lastFen(game)]);
      if (game.moves.length > 0) assert.equal(lastFen([...readPgn(writePgn(game))][0]), lastFen(game), name);
    }
    assert.deepEqual(
      found,
      expected.map(({ error, uci, fen }) => error?.line ?? [uci, fen]),
      name,
    );
  }
});

test("loadPgn reads a case as it is meant, or refuses it", () => {
  let read = 0;
  for (const { name, bytes, expected } of cases.filter((it) => it.expected.length > 0)) {
    const chess = new Chess();
    try {
      chess.loadPgn(bytes.toString());
    } catch (error) {
      assert.ok(/** @type {import("rankfile").RankfileError} */ (error).line, name);
      continue;
    }
    assert.deepEqual(
      [chess.fen()],
      expected.map(({ fen }) => fen),
      name,
    );
    read++;
  }
  assert.ok(read > 30);
});

test("a faulty game is thrown after those before it, or passed to onFault", () => {
  const pgn = "1. e4 *\n\n1. d4 d5 2. Bc4 *\n\n1. c2c4 *";
  const games = readPgn(pgn);
  assert.equal(games.next().value?.moves[0].san, "e4");
  assert.throws(() => games.next(), {
    code: "illegal-move",
    game: 2,
    line: 3,
    column: 13,
    message: /blocked by/,
  });
  const sound = [...readPgn(pgn, { onFault: () => {} })];
  assert.deepEqual(
    sound.map((game) => game.warnings.map(({ code }) => code)),
    [[], ["nonstandard-move"]],
  );
});

test("many readers can be open at once", () => {
  const readers = Array.from({ length: 20 }, (_, index) =>
    readPgn(`[A "${index}"] 1. e4 *\n[A "${index}"] 1. d4 *`),
  );
  for (const san of ["e4", "d4"]) {
    for (const [index, reader] of readers.entries()) {
      const game = reader.next().value;
      assert.deepEqual([game?.tags.A, game?.moves[0].san], [String(index), san]);
    }
  }
  assert.ok(readers.every((reader) => reader.next().done));
});

test("bytes are read in their encoding", () => {
  const white = (/** @type {Parameters<typeof readPgn>} */ ...input) => [...readPgn(...input)][0].tags.White;
  assert.equal(white(Buffer.from(ANNOTATED, "latin1")), "Ärger");
  assert.equal(white(Buffer.from(`\ufeff${ANNOTATED}`, "utf16le")), "Ärger");
  assert.equal(white(Buffer.from(ANNOTATED, "latin1"), { encoding: "windows-1251" }), "Дrger");
  assert.throws(() => white(ANNOTATED, { encoding: "morse" }), /unknown encoding "morse"/);
});

test("a draft is checked and written, and its words stay text", () => {
  const tags = { Variant: "xiangqi", White: 'a"] [Black "b\n' };
  const moves = [{ san: "h3e3", comments: ["} 1-0 {", "\ud800"], variations: [["g4g5"], []] }, "h10g8"];
  const games = [...readPgn(writePgn({ tags, moves }))];
  assert.deepEqual(
    games.map((game) => game.moves.map(({ san }) => san)),
    [["Che3", "Hg8"]],
  );
  assert.deepEqual([games[0].tags.Black, games[0].moves[0].variations.length], ["?", 1]);
  assert.throws(() => writePgn({ moves: ["e4", "e4"] }), { reason: /e4/ });
  assert.throws(() => writePgn({ tags: { "a b": "c" }, moves: [] }), /a tag's name/);
  assert.throws(() => writePgn({ moves: [{ san: "e4", nags: [256] }] }), RangeError);
});

test("variations may be deep, but not endless", () => {
  const nested = (/** @type {number} */ depth) => `1. e4 ${"(1. d4 ".repeat(depth)}${")".repeat(depth)} *`;
  assert.equal(writePgn([...readPgn(nested(1000))][0]).split("(").length, 1001);
  assert.throws(() => [...readPgn(nested(50_000))], { code: "variation-too-deep" });
  /** @type {import("rankfile/games").PgnMoveDraft[]} */
  const line = [];
  line.push({ san: "e4", variations: [line] });
  assert.throws(() => writePgn({ moves: line }), /depth of a variation/);
});

test("damaged PGN is read or refused", () => {
  const random = new Random(4);
  let [games, faults] = [0, 0];
  for (let round = 0; round < 2000; round++) {
    const text = random.damage(random.pick(cases).bytes.toString().slice(0, 2000));
    games += [...readPgn(text, { onFault: () => faults++ })].length;
  }
  assert.ok(games > 500 && faults > 500);
});

test("public games are read as chess.js reads them", {
  skip: !CORPUS && "RANKFILE_CORPUS is not set",
}, () => {
  for (const file of ["pgn-otb/pgnmentor-carlsen.pgn", "pgn-lichess/lichess-db-999.pgn"]) {
    for (const pgn of readFileSync(join(CORPUS ?? "", file), "utf8").split(/\s+(?=\[Event )/, 60)) {
      const [ours, theirs] = [new Chess(), new Peer()].map((chess) => {
        chess.loadPgn(pgn);
        return [chess.fen(), chess.pgn()];
      });
      assert.deepEqual(ours, theirs);
      assert.equal(lastFen([...readPgn(pgn)][0]), theirs[0]);
    }
  }
});

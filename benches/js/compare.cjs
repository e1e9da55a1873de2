// Runs the npm package and chess.js in turn on the same work, and prints the ratios.
//
//   (cd js && npm ci && npm run build) && RANKFILE_CORPUS=DIR node benches/js/compare.cjs [WORD...]
//
// With words, only the rows whose titles hold one of them are run. See docs/javascript.md.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const load = createRequire(join(__dirname, "../../js/package.json"));
const contenders = [load("rankfile").Chess, load("chess.js").Chess];

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/** The faster contender repeats its work for this long, so that the clock's steps do not count. */
const LEAST_SECONDS = 0.3;

/** @typedef {typeof import("../../js/dist/index.js").Chess} ChessClass */
/** @typedef {{title: string, unit: string, prepare: () => (Chess: ChessClass) => number[]}} Row */

/**
 * Every move is played and taken back, the last ones too.
 * @param {InstanceType<ChessClass>} chess
 * @param {number} depth
 * @param {boolean} verbose
 * @returns {number}
 */
function walk(chess, depth, verbose) {
  let nodes = 0;
  for (const move of chess.moves({ verbose })) {
    chess.move(move);
    nodes += depth > 1 ? walk(chess, depth - 1, verbose) : 1;
    chess.undo();
  }
  return nodes;
}

/**
 * Loads the first games of a file of the corpus, and reads back the last position of each, or its moves too.
 * @param {string} file
 * @param {boolean} readsBack
 * @returns {(Chess: ChessClass) => number[]}
 */
function loading(file, readsBack) {
  const text = readFileSync(join(process.env.RANKFILE_CORPUS ?? "", file), "utf8");
  const games = text.split(/\s+(?=\[Event )/, 100);
  return (Chess) => {
    let check = 0;
    for (const game of games) {
      const chess = new Chess();
      chess.loadPgn(game);
      check += chess.fen().length + (readsBack ? chess.history({ verbose: true }).length : 0);
    }
    return [games.length, check];
  };
}

/** Each row's work returns how many units it did, and perhaps more that must agree. @type {Row[]} */
const ROWS = [
  {
    title: "perft 3 by moves, move and undo, from the start",
    unit: "nodes",
    prepare: () => (Chess) => [walk(new Chess(), 3, false)],
  },
  {
    title: "perft 2 by moves, move and undo, from Kiwipete",
    unit: "nodes",
    prepare: () => (Chess) => [walk(new Chess(KIWIPETE), 2, false)],
  },
  {
    title: "the same with verbose moves",
    unit: "nodes",
    prepare: () => (Chess) => [walk(new Chess(KIWIPETE), 2, true)],
  },
  { title: "perft(4) from the start", unit: "nodes", prepare: () => (Chess) => [new Chess().perft(4)] },
  {
    title: "perft(3) from Kiwipete",
    unit: "nodes",
    prepare: () => (Chess) => [new Chess(KIWIPETE).perft(3)],
  },
  {
    title: "loadPgn, Carlsen's games",
    unit: "games",
    prepare: () => loading("pgn-otb/pgnmentor-carlsen.pgn", false),
  },
  {
    title: "loadPgn, Lichess games with clocks",
    unit: "games",
    prepare: () => loading("pgn-lichess/lichess-db-999.pgn", false),
  },
  {
    title: "loadPgn and verbose history, Carlsen's games",
    unit: "games",
    prepare: () => loading("pgn-otb/pgnmentor-carlsen.pgn", true),
  },
];

/**
 * The CPU seconds of one run of `work`, and its answer.
 * @param {() => number[]} work
 */
function measure(work) {
  const start = process.cpuUsage();
  for (let runs = 1; ; runs++) {
    const answer = work();
    const { user, system } = process.cpuUsage(start);
    if (user + system > LEAST_SECONDS * 1e6) return { seconds: (user + system) / 1e6 / runs, answer };
  }
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
/** @param {number} value */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

const words = process.argv.slice(2);
console.log("| Work | rankfile | chess.js | Ratio |\n|---|--:|--:|--:|");
for (const { title, unit, prepare } of ROWS) {
  if (words.length > 0 && !words.some((word) => title.includes(word))) continue;
  if (unit === "games" && !process.env.RANKFILE_CORPUS) {
    console.log(`| ${title} | skipped: RANKFILE_CORPUS is not set | | |`);
    continue;
  }
  const work = prepare();
  const round = () => contenders.map((Chess) => measure(() => work(Chess)));
  // The first round only lets the compilers do their work.
  const [ours, theirs] = round();
  assert.deepEqual(ours.answer, theirs.answer, title);
  const rounds = Array.from({ length: ROUNDS }, round);
  const speeds = [0, 1].map((side) => ours.answer[0] / median(rounds.map((it) => it[side].seconds)));
  const cells = speeds.map((speed) => `${rounded(speed)} ${unit}/s`);
  console.log(`| ${title} | ${cells.join(" | ")} | ${rounded(speeds[0] / speeds[1])}x |`);
}

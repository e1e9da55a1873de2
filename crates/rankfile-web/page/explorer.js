// What was played in the position on the board, and what the tablebases say of it.

import { get, post } from "./api.js";
import { find, make } from "./dom.js";
import { openGame } from "./files.js";
import { filters } from "./filters.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";
import { bar, grouped, nameAndRating, note, refill, row, table } from "./widgets.js";

/** By the result of a position, from -2 to 2. */
const VERDICTS = ["Loss", "Loss, saved by the fifty-move rule", "Draw", "Win, spoilt by the fifty-move rule", "Win"];

/** @param {Tally} tally */
const gamesOf = ({ white, draws, black, unfinished = 0 }) => white + draws + black + unfinished;

/** @param {Tally} tally */
const barOf = ({ white, draws, black }) => bar([white, draws, black], ["White", "draws", "Black"]);

/** @param {string} heading @param {Sighting[]} games @param {string} position */
function listOf(heading, games, position) {
  const rows = games.map(({ id, white, black, winner, result, year }) => {
    const score = result ?? { white: "1-0", black: "0-1" }[winner ?? ""] ?? "1/2-1/2";
    const cells = [nameAndRating(white), nameAndRating(black), score.replace("1/2-1/2", "½-½"), year];
    return row(cells, () => openGame(id, position));
  });
  return rows.length ? [make("h2", {}, heading), table(["White", "Black", "Result", "Year"], rows)] : [];
}

/** @param {View} view @param {AbortSignal} signal */
async function explore({ position, opening }, signal) {
  if (!study.rules?.is_chess) return [note("The explorer has games of chess and its variants on 8x8.")];
  /** @type {Report} */
  const report = await get("explorer", { ...filters.query(), variant: study.rulesName, fen: position }, signal);
  const name = opening && make("h2", {}, make("span", { class: "quiet" }, opening.eco), ` ${opening.name}`);
  if (gamesOf(report) === 0)
    return [name, note("No game reaches this position. Drop a PGN file on the page to explore its games.")];
  const rows = report.moves.map((move) =>
    row([make("strong", {}, move.san), grouped(gamesOf(move)), move.averageRating, barOf(move)], () =>
      study.play(move.uci),
    ),
  );
  return [
    name,
    table(
      ["Move", "Games", "Rating", "White, draws, Black"],
      [...rows, row(["All", grouped(gamesOf(report)), "", barOf(report)])],
    ),
    ...listOf("Top games", report.topGames, position),
    ...listOf("Recent games", report.recentGames, position),
  ];
}

/** @param {AbortSignal} signal */
async function lookUp(signal) {
  /** @typedef {{ wdl: number, dtz: number | null }} Verdict */
  /** @type {Verdict & { moves: (Verdict & { uci: string, san: string })[] } | null} */
  const report = await post("tablebase", study.line(), signal);
  if (!report) return [];
  const rows = report.moves.map(({ uci, san, wdl, dtz }) =>
    row([make("strong", {}, san), VERDICTS[wdl + 2], dtz ? Math.abs(dtz) : ""], () => study.play(uci)),
  );
  const mover = study.rules?.sides[study.current.view?.turn ?? 0];
  const heading = make("h2", {}, `Tablebase, for ${mover}: ${VERDICTS[report.wdl + 2].toLowerCase()}`);
  return [heading, rows.length > 0 && table(["Move", "Result", "Plies to a mate, capture or pawn move"], rows)];
}

/** @param {About} about */
export function startExplorer(about) {
  const refresh = tabs.whileOpen("explorer", () => {
    const { view } = study.current;
    if (view) refill(find("#report"), (signal) => explore(view, signal));
    if (view && about.tablebases) refill(find("#tablebase"), lookUp);
  });
  study.on("view", refresh);
  filters.addEventListener("change", refresh);
}

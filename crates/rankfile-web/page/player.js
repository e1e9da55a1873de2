// One player's results and openings.

import { get } from "./api.js";
import { find, make } from "./dom.js";
import { filters } from "./filters.js";
import { tabs } from "./tabs.js";
import { bar, count, grouped, note, refill, row, table } from "./widgets.js";

/**
 * @param {string} heading @param {NamedResults[]} entries
 * @param {(name: string) => Record<string, string>} [narrow] the filters that find an entry's games
 */
function results(heading, entries, narrow) {
  const rows = entries
    .filter(({ games }) => games)
    .map(({ name, games, wins, draws, losses, score }) => {
      const decided = wins + draws + losses;
      const percent = decided ? `${Math.round((100 * score) / decided)}%` : "";
      const choose =
        narrow &&
        (() => {
          filters.set({ ...filters.values(), ...narrow(name) });
          tabs.select("games");
        });
      return row([name, grouped(games), percent, bar([wins, draws, losses], ["won", "drawn", "lost"])], choose);
    });
  return rows.length > 0 && table([heading, "Games", "Score", "Won, drawn, lost"], rows);
}

/** @param {AbortSignal} signal */
async function describe(signal) {
  const sought = filters.values().player;
  if (!sought) return [note("Type a player's name above, for their results and openings.")];
  /** @type {PlayerFigures | null} */
  const player = await get("player", filters.query(), signal);
  if (!player) return [note("No game has such a player.")];
  const { names, as_white: white, as_black: black } = player;
  const performance = player.performance ? `, performance ${player.performance}` : "";
  return [
    make(
      "h2",
      {},
      names.length === 1 ? names[0].name : sought,
      make("span", { class: "quiet" }, ` ${count(player.games, "game")}${performance}`),
    ),
    results(
      "Colour",
      [
        { ...white, name: "White" },
        { ...black, name: "Black" },
      ],
      (name) => ({ color: name.toLowerCase() }),
    ),
    names.length > 1 && results("Names that match", names, (name) => ({ player: name })),
    results("Openings as White", white.openings, (name) => ({ color: "white", "opening-name": name })),
    results("Openings as Black", black.openings, (name) => ({ color: "black", "opening-name": name })),
    results("Opponents", player.opponents),
    results(
      "Year",
      player.years.map((it) => ({ ...it, name: String(it.year) })),
      (year) => ({ since: year, until: year }),
    ),
  ];
}

export function startPlayer() {
  filters.addEventListener(
    "change",
    tabs.whileOpen("player", () => refill(find("#player"), describe)),
  );
}

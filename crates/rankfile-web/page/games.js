// The list of games, and the games that could not be taken into it.

import { get } from "./api.js";
import { find, link, make, on } from "./dom.js";
import { openGame } from "./files.js";
import { filters } from "./filters.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";
import { count, grouped, nameAndRating, note, refill, row, table } from "./widgets.js";

/** Each column with what it is sorted by at first. A `-` is for descending. */
const COLUMNS = { White: "White", Black: "Black", Result: "Result", Ratings: "-rating", Date: "-date", Event: "Event" };

let [sort, offset] = ["number", 0];

/** @param {string} by @param {number} first @returns {Promise<void>} */
function turnTo(by, first) {
  [sort, offset] = [by, first];
  return refill(find("#list"), list);
}

/** @param {[string, string]} column */
function heading([title, by]) {
  const isUsed = sort.replace("-", "") === by.replace("-", "");
  const reversed = sort.startsWith("-") ? sort.slice(1) : `-${sort}`;
  const order = sort.startsWith("-") ? "descending" : "ascending";
  return make(
    "th",
    { "aria-sort": isUsed && order },
    link(title, () => turnTo(isUsed ? reversed : by, 0)),
  );
}

/** @param {AbortSignal} signal */
async function list(signal) {
  const isReaching = find("#reaching", HTMLInputElement).checked && study.rules?.is_chess;
  const position = isReaching ? study.current.view?.position : undefined;
  /** @type {{ total: number, page: number, games: Listed[] }} */
  const { total, page, games } = await get("games", { ...filters.query(), position, sort, offset }, signal);
  if (total === 0) return [note("No games. Clear the filters, or drop a PGN file on the page.")];
  const rows = games.map(({ id, white, black, result, date, event }) => {
    const ratings = white.rating || black.rating ? `${white.rating ?? "?"}–${black.rating ?? "?"}` : "";
    const cells = [
      white.name ?? "?",
      black.name ?? "?",
      result.replace("1/2-1/2", "½-½"),
      ratings,
      date.replace(/\.?\?+/g, ""),
      event,
    ];
    return row(cells, () => openGame(id, position));
  });
  /** @param {string} title @param {number} first */
  const turner = (title, first) =>
    make("button", { disabled: first < 0 || first >= total, onclick: () => turnTo(sort, first) }, title);
  const place = `${grouped(offset + 1)}–${grouped(offset + games.length)} of ${count(total, "game")}`;
  return [
    make(
      "div",
      { class: "row pages" },
      turner("Previous", offset - page),
      make("span", { role: "status" }, place),
      turner("Next", offset + page),
    ),
    table(Object.entries(COLUMNS).map(heading), rows),
  ];
}

/** @param {Apart} game @param {number} place */
function apartItem({ file, game, white, black, fault, is_doubt: isListed }, place) {
  const players = [...nameAndRating({ name: white, rating: null }), " – ", black ?? "?"];
  const title = link([make("strong", {}, `Game ${game}`), ", ", ...players], () => openGame(`apart-${place}`));
  const where = fault && `${file}, line ${fault.line}, column ${fault.column}: `;
  return make("li", {}, !isListed && title, fault && make("div", { class: "fault" }, where, fault.message));
}

/** @param {AbortSignal} signal */
async function listApart(signal) {
  const back =
    filters.library &&
    make(
      "p",
      {},
      link("← Close this file", () => filters.set({}, "")),
    );
  /** @type {{ apart: Apart[], apart_count: number }} */
  const { apart, apart_count: all } = await get("library", { library: filters.library }, signal).catch((error) => {
    if (back) return { apart: [], apart_count: 0 };
    throw error;
  });
  const items = apart.map(apartItem);
  /** @param {boolean} isFaulty @param {string} what */
  function group(isFaulty, what) {
    const some = items.filter((_, place) => Boolean(apart[place].fault) === isFaulty);
    const summary = make("summary", {}, `${count(some.length, "game")} ${what}`);
    return some.length > 0 && make("details", { open: some.length <= 5 }, summary, make("ul", {}, some));
  }
  return [
    back,
    group(true, "with a fault"),
    group(false, "of fairy chess"),
    all > apart.length && note(`These are the first of ${grouped(all)}; \`rankfile check\` shows every fault.`),
  ];
}

export function startGames() {
  const refresh = tabs.whileOpen("games", () => {
    refill(find("#apart"), listApart);
    refill(find("#list"), list);
  });
  const fromTop = () => {
    offset = 0;
    refresh();
  };
  filters.addEventListener("change", fromTop);
  on("#reaching", "change", fromTop);
  study.on("view", () => find("#reaching", HTMLInputElement).checked && fromTop());
}

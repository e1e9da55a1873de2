// What several panels show.

import { attempt, link, make, setChildren } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const note = (text) => make("p", { class: "quiet" }, text);

/** @param {Named} player */
export const nameAndRating = ({ name, rating }) => [
  name ?? "?",
  rating ? make("span", { class: "quiet" }, ` ${rating}`) : null,
];

/** Such as +0.31 or #-3. @param {Score} score */
export function scoreText({ cp, mate }) {
  if (mate !== null) return `#${mate}`;
  return cp === null ? "?" : `${cp > 0 ? "+" : ""}${(cp / 100).toFixed(2)}`;
}

/** Three results side by side. @param {number[]} games @param {string[]} names */
export function bar(games, names) {
  const total = games.reduce((sum, some) => sum + some, 0) || 1;
  const percents = games.map((some) => Math.round((100 * some) / total));
  const parts = percents.map((percent, place) => {
    const part = make("span", {}, percent >= 12 ? `${percent}%` : "\u00a0");
    part.style.flex = `${games[place]} 0 0`;
    return part;
  });
  const title = names.map((name, place) => `${name} ${percents[place]}%`).join(", ");
  const kind = names[0] === "White" ? "bar" : "bar personal";
  return make("div", { class: kind, role: "img", "aria-label": title, title }, parts);
}

/** @param {(string | HTMLElement)[]} headings @param {HTMLElement[]} rows */
export function table(headings, rows) {
  const cells = headings.map((it) => (typeof it === "string" ? make("th", {}, it) : it));
  return make("table", {}, make("thead", {}, make("tr", {}, cells)), make("tbody", {}, rows));
}

/**
 * A row of a table. With `choose`, all of it can be clicked, and its first cell is a button.
 * @param {(Child | Child[])[]} cells @param {() => unknown} [choose]
 */
export function row([first, ...others], choose) {
  const cells = [choose ? link(first, choose) : first, ...others].map((it) => make("td", {}, it));
  return make("tr", choose ? { class: "choice", onclick: () => attempt(choose) } : {}, cells);
}

/** @type {WeakMap<Element, AbortController>} */
const loading = new WeakMap();

/**
 * Fills an element with what takes a request to make. Only the last call for it counts.
 * @param {Element} element @param {(signal: AbortSignal) => Promise<Child[]>} load
 */
export async function refill(element, load) {
  const own = new AbortController();
  loading.get(element)?.abort();
  loading.set(element, own);
  element.ariaBusy = "true";
  const children = await load(own.signal).catch((/** @type {Error} */ error) => [
    make("p", { class: "fault" }, error.message),
  ]);
  if (own.signal.aborted) return;
  const hadFocus = element.contains(document.activeElement);
  const place = [...element.querySelectorAll("button")].findIndex((it) => it.matches(":focus"));
  setChildren(element, children);
  element.ariaBusy = "false";
  // Someone who chooses by keyboard goes on from where they were.
  if (hadFocus) element.querySelectorAll("button")[place]?.focus({ preventScroll: true });
}

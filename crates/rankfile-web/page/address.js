// The part of the address after `#`, which brings back what the page shows.

import { get } from "./api.js";
import { board } from "./board.js";
import { attempt, find } from "./dom.js";
import { readDraft } from "./drafts.js";
import { openRead } from "./files.js";
import { filters } from "./filters.js";
import { freeBoard, setFreeBoard } from "./free-board.js";
import { opponent, setOpponent } from "./opponent.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";

/** Browsers refuse more than some changes of the address in a second. */
const PAUSE = 350;

let [isRestoring, isNewEntry, timer] = [false, false, 0];

function address() {
  const { library, game, draft } = study.origin;
  const parts = {
    rules: study.rulesName === "chess" ? "" : study.rulesName,
    start: study.start === study.rules?.start ? "" : study.start,
    play: study.line().moves.join(" "),
    game,
    in: library,
    draft,
    flip: board.isFlipped ? "1" : "",
    tab: tabs.current === "explorer" ? "" : tabs.current,
    library: filters.library,
    ...filters.values(),
    ...opponent(),
    ...freeBoard(),
  };
  return `#${new URLSearchParams(Object.entries(parts).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
}

function write() {
  clearTimeout(timer);
  timer = 0;
  if (isRestoring) return;
  history[isNewEntry ? "pushState" : "replaceState"](null, "", address());
  isNewEntry = false;
}

/** The first change is written at once, and those that follow it quickly after a pause. */
function update() {
  if (timer) return;
  write();
  timer = setTimeout(write, PAUSE);
}

/** @param {Record<string, string | undefined>} parts */
async function restoreGame({ rules = "chess", start, play, game, in: library, draft }) {
  const [moves, kept] = [play?.split(" ") ?? [], draft ? readDraft(draft) : undefined];
  if (kept) return study.open(kept.game, { library, game, draft }, moves);
  try {
    if (game) await openRead(await get("game", { library, id: game }), { library, game }, moves);
    else await study.openPosition(rules, start);
  } catch (error) {
    await study.openPosition(rules, start).catch(() => study.openPosition("chess"));
    if (!game) throw error;
    setTimeout(() => attempt(() => Promise.reject(error)));
  }
  for (const move of moves.slice(study.current.depth)) await study.play(move);
}

export async function restore() {
  const parts = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  isRestoring = true;
  board.flip(Boolean(parts.flip));
  filters.set(parts, parts.library ?? "");
  setOpponent({});
  try {
    await restoreGame(parts);
    await setFreeBoard(parts);
  } finally {
    tabs.select(parts.tab ?? (tabs.isEditing() ? tabs.current : ""));
    setOpponent(parts);
    [isRestoring, isNewEntry] = [false, false];
    if (study.origin.draft) write();
  }
}

export function startAddress() {
  study.on("open", () => {
    isNewEntry = true;
    write();
  });
  study.on("step", update);
  // A reload must find the draft, however soon it comes.
  study.on("edit", () => (location.hash.includes(`draft=${study.origin.draft}`) ? update() : write()));
  for (const source of [tabs, filters, find("#play"), find("#free")]) source.addEventListener("change", update);
  board.addEventListener("flip", update);
  addEventListener("popstate", () => attempt(restore));
}

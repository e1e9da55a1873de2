// Starts each part of the page.

import { restore, startAddress } from "./address.js";
import { get } from "./api.js";
import { listenToBoard } from "./board-input.js";
import { attempt, find, make, on } from "./dom.js";
import { startDrafts } from "./drafts.js";
import { startExplorer } from "./explorer.js";
import { startFiles } from "./files.js";
import { startFreeBoard } from "./free-board.js";
import { startGames } from "./games.js";
import { startLiveEngine } from "./live-engine.js";
import { startNotation } from "./notation.js";
import { startOpponent } from "./opponent.js";
import { startPlayer } from "./player.js";
import { startPlaying } from "./playing.js";
import { startReview } from "./review.js";
import { startSetup } from "./setup.js";
import { study } from "./study.js";

function startTheme() {
  const isDark = () =>
    (localStorage.getItem("rankfile theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) ===
    "dark";
  function apply() {
    document.documentElement.dataset.theme = localStorage.getItem("rankfile theme") ?? "";
    find("#theme").ariaPressed = String(isDark());
  }
  on("#theme", "click", () => {
    localStorage.setItem("rankfile theme", isDark() ? "light" : "dark");
    apply();
  });
  apply();
}

/** @param {string[]} names */
function startRules(names) {
  const select = find("#rules", HTMLSelectElement);
  select.append(...names.map((name) => make("option", {}, name)));
  study.on("open", () => {
    if (![...select.options].some(({ value }) => value === study.rulesName))
      select.append(make("option", {}, study.rulesName));
    select.value = study.rulesName;
  });
  // Chess960 is started by number.
  const begin = () =>
    study.openPosition(select.value, select.value === "chess960" ? String(Math.floor(960 * Math.random())) : undefined);
  on("#rules", "change", begin);
  on("#new-game", "click", begin);
}

await attempt(async () => {
  startTheme();
  /** @type {About} */
  const about = await get("about");
  startRules(about.rules);
  listenToBoard();
  startPlaying();
  startNotation(about);
  startExplorer(about);
  startGames();
  startPlayer();
  if (about.engine) startLiveEngine(about.engine);
  startReview(about);
  startOpponent(about);
  startSetup();
  startFreeBoard();
  startFiles();
  // A draft has its id before the address is written.
  startDrafts();
  startAddress();
  await restore();
});
document.body.dataset.ready = "";

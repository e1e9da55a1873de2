// The engine's lines for the position on the board, and the bar beside it.

import { stream } from "./api.js";
import { board } from "./board.js";
import { find, link, make, on, setChildren } from "./dom.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";
import { scoreText } from "./widgets.js";

let thinking = new AbortController();

/** White's chances in percent, on the curve that reviews use. @param {Score} score */
function chances({ cp, mate }) {
  if (mate !== null) return mate > 0 ? 100 : 0;
  return 100 / (1 + Math.exp(-0.00368208 * (cp ?? 0)));
}

/** @param {number} percent */
function setBar(percent) {
  find("#evaluation div").style.height = `${percent}%`;
  find("#evaluation").ariaValueNow = String(Math.round(percent));
}

/** @param {EngineLine[]} lines @param {View} view */
function show(lines, view) {
  const list = find("#lines");
  lines.forEach((line, place) => {
    const words = line.san.split(" ").map((name, ply) => study.numberAt(study.current.depth + ply, ply === 0) + name);
    // The button stays while its line changes, so that a click or the focus is not lost.
    const item = list.children[place] ?? list.appendChild(make("li"));
    /** @type {HTMLButtonElement} */
    const button = item.querySelector("button") ?? item.appendChild(link("", () => study.play(button.value)));
    button.value = line.uci.split(" ")[0];
    setChildren(button, make("strong", {}, scoreText(line)), " ", words.join(" "));
  });
  if (!lines.length) return;
  find("#depth").textContent = `depth ${lines[0].depth ?? "?"}`;
  setBar(chances(lines[0]));
  const best = view.moves.find(({ code }) => code === lines[0].uci.split(" ")[0]);
  board.setMarks("hint", best && best.to !== null ? [{ color: "hint", from: best.from ?? best.to, to: best.to }] : []);
}

function stop() {
  thinking.abort();
  board.setMarks("hint", []);
  find("#depth").textContent = "";
  // Empty lines keep the room, so that the moves below do not jump.
  const isOn = find("#analyse", HTMLInputElement).checked;
  setChildren(find("#lines"), isOn ? [1, 2, 3].map(() => make("li")) : []);
}

async function analyse() {
  stop();
  const { view } = study.current;
  const isOn = find("#analyse", HTMLInputElement).checked && study.rules?.is_chess && !tabs.isEditing();
  find("#engine").hidden = !study.rules?.is_chess;
  find("#evaluation").hidden = !isOn;
  if (!isOn || !view) return;
  if (view.result) return setBar({ "1-0": 100, "0-1": 0 }[view.result] ?? 50);
  thinking = new AbortController();
  const { signal } = thinking;
  try {
    /** @type {AsyncGenerator<{ lines: (EngineLine | null)[] }>} */
    const answers = stream("analysis", study.line(), signal);
    for await (const { lines } of answers) {
      if (!signal.aborted)
        show(
          lines.filter((line) => line !== null),
          view,
        );
    }
  } catch (error) {
    if (!signal.aborted && error instanceof Error) find("#depth").textContent = error.message;
  }
}

/** @param {string} name */
export function startLiveEngine(name) {
  find("#engine-name").textContent = name;
  on("#analyse", "change", analyse);
  study.on("step", stop);
  study.on("view", analyse);
  let wasEditing = false;
  tabs.addEventListener("change", () => {
    if (wasEditing !== tabs.isEditing()) analyse();
    wasEditing = tabs.isEditing();
  });
  board.addEventListener("flip", () => find("#evaluation").classList.toggle("flipped", board.isFlipped));
}

// Sets up a position of the game that is chosen, to play from.

import { post } from "./api.js";
import { Arrangement } from "./arrangement.js";
import { field, find, make, on, setChildren } from "./dom.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";

const form = find("#setup form", HTMLFormElement);
const arrangement = new Arrangement("setup", form, () => arrangement.show());

/** How many stones in a line win, in an m,n,k game. */
function lineLength() {
  const named = { "tic-tac-toe": 3, gomoku: 5 }[study.rulesName];
  return named ?? Number(study.rulesName.split(",")[2]);
}

/** The games with stones have their sizes in their names. */
function rulesName() {
  const { rows, columns, ground } = arrangement.scene ?? {};
  if (ground === "cloth") return `reversi:${rows}`;
  return ground === "paper" ? `mnk:${rows},${columns},${field(form, "line").value}` : study.rulesName;
}

function begin() {
  const [{ view }, { rules }] = [study.current, study];
  if (!view || !rules) return;
  arrangement.take(view.scene, `${study.rulesName} ${view.position}`);
  arrangement.offer(rules.pieces);
  arrangement.changed();
  setChildren(
    field(form, "turn"),
    rules.sides.map((name, value) => make("option", { value, selected: value === view.turn }, name)),
  );
  field(form, "line").value = String(lineLength() || "");
  const hasSize = rules.has_any_size || rules.has_stones;
  const isPaper = view.scene.ground === "paper";
  for (const [name, isShown] of Object.entries({ rows: hasSize, columns: hasSize, line: isPaper, turn: !isPaper })) {
    field(form, name).parentElement?.toggleAttribute("hidden", !isShown);
  }
}

async function play() {
  const isEmpty = !arrangement.scene?.pieces.some(Boolean);
  if (study.rules?.has_stones && isEmpty) {
    await study.openPosition(rulesName());
  } else {
    /** @type {Read} */
    const { game } = await post("read", {
      rules: rulesName(),
      text: arrangement.diagram(),
      turn: Number(field(form, "turn").value),
    });
    if (game) await study.open(game);
  }
  tabs.select("play");
}

export function startSetup() {
  study.on("view", tabs.whileOpen("setup", begin));
  on("#setup form", "submit", play);
}

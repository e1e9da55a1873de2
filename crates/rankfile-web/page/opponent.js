// The computer as a player.

import { post } from "./api.js";
import { board } from "./board.js";
import { attempt, field, find, make, on, setChildren } from "./dom.js";
import { study } from "./study.js";

const form = find("#play", HTMLFormElement);
const [sideField, levelField] = [field(form, "computer"), field(form, "level")];

let thinking = new AbortController();

async function answer() {
  thinking.abort();
  const step = study.current;
  if (!step.view || step.view.result || step.children.length || String(step.view.turn) !== sideField.value) return;
  thinking = new AbortController();
  const { signal } = thinking;
  /** @type {{ code: string | null }} */
  const { code } = await post("computer", { ...study.line(), level: Number(levelField.value) || null }, signal);
  if (code && study.current === step) await study.play(code);
}

/** What the address keeps of it. */
export function opponent() {
  return sideField.value ? { computer: sideField.value, level: levelField.value } : {};
}

/** @param {Record<string, string | undefined>} chosen */
export function setOpponent({ computer = "", level = levelField.value }) {
  [sideField.value, levelField.value] = [computer, level];
  attempt(answer);
}

/** @param {About} about */
export function startOpponent({ engine }) {
  if (engine) levelField.append(make("option", { value: "engine" }, engine));
  study.on("open", () => {
    // It goes on into a new game, but does not add moves to one that is being read.
    const side = study.root.children.length ? "" : sideField.value;
    const sides = (study.rules?.sides ?? []).map((name, value) => make("option", { value }, name));
    setChildren(sideField, Object.assign(make("option", {}, "nobody"), { value: "" }), sides);
    sideField.value = side;
  });
  // After a move is taken back it waits, so that the one before can be taken back too.
  study.on("view", () => (study.isTakenBack ? thinking.abort() : attempt(answer)));
  on("#play", "change", ({ target }) => {
    if (target === sideField && sideField.value && !study.rules?.has_stones) board.flip(sideField.value === "0");
    return answer();
  });
}

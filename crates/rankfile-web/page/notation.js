// The moves with their variations and comments, and the controls that edit them.

import { attempt, field, find, make, on, setChildren } from "./dom.js";
import { study } from "./study.js";
import { inOrder, withoutCommands } from "./tree.js";
import { nameAndRating } from "./widgets.js";

/** @import { Step } from "./tree.js" */

/** A move has at most one glyph of each group. */
const GLYPHS = [
  { 3: "brilliant", 1: "good", 5: "interesting", 6: "dubious", 2: "mistake", 4: "blunder" },
  { 18: "White wins", 16: "White is better", 10: "equal", 13: "unclear", 17: "Black is better", 19: "Black wins" },
];
/** @type {Record<number, string>} */
const FAULTS = { 6: "inaccuracy", 2: "mistake", 4: "blunder" };
const TAGS = ["White", "Black", "Event", "Date", "Result"];

/** @type {About["signs"]} */
let signs = [];
/** @type {Map<Step, HTMLElement>} */
const elements = new Map();

/** @param {string} comment */
function commentOf(comment) {
  const prose = withoutCommands(comment);
  return prose ? [make("span", { class: "comment" }, prose), " "] : [];
}

function drawMoves() {
  const lines = [find("#moves")];
  setChildren(lines[0], commentOf(study.root.comment));
  elements.clear();
  let isInterrupted = true;
  for (const step of inOrder(study.root)) {
    const line = lines[lines.length - 1];
    if (step === "open") lines.push(line.appendChild(make("span", { class: "variation" })));
    else if (step === "close") lines.pop();
    else {
      const glyphs = step.glyphs.map((it) => (it > 6 ? " " : "") + (signs[it] ?? `$${it}`)).join("");
      const attributes = {
        class: ["move", ...step.glyphs.flatMap((it) => FAULTS[it] ?? [])].join(" "),
        role: "button",
        onclick: () => attempt(() => study.go(step)),
      };
      const element = make("span", attributes, study.numbered(step, isInterrupted) + glyphs);
      elements.set(step, element);
      line.append(...commentOf(step.preface), element, " ", ...commentOf(step.comment));
    }
    isInterrupted = typeof step === "string" || step.prose !== "";
  }
  lines[0].append(make("strong", {}, study.tag("Result")));
  drawTags();
  showCurrent();
}

function drawTags() {
  const [white, black] = ["White", "Black"].map((side) => ({
    name: study.tag(side) || null,
    rating: Number(study.tag(`${side}Elo`)),
  }));
  const details = [study.tag("Event"), study.tag("Date").replaceAll(".??", "")].filter(Boolean);
  const players = white.name || black.name ? [...nameAndRating(white), " – ", ...nameAndRating(black)] : ["Analysis"];
  setChildren(find("#players"), players, " ", make("span", { class: "quiet" }, details.join(" · ")));
  document.title = white.name || black.name ? `${white.name ?? "?"} – ${black.name ?? "?"} · rankfile` : "rankfile";
  for (const input of TAGS.map((name) => field(find("#tags form", HTMLFormElement), name))) {
    if (!input.matches(":focus")) input.value = study.tag(input.name) || (input.name === "Result" ? "*" : "");
  }
}

function showCurrent() {
  const [step, list] = [study.current, find("#moves")];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const element = elements.get(step);
  element?.setAttribute("aria-current", "step");
  const top = element?.offsetTop ?? 0;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 30)
    list.scrollTop = top - list.clientHeight / 2;

  const comment = find("#comment", HTMLTextAreaElement);
  if (comment.value.trim() !== step.prose) comment.value = step.prose;
  for (const button of find("#glyphs").querySelectorAll("button")) {
    button.disabled = !step.parent;
    button.ariaPressed = String(step.glyphs.includes(Number(button.value)));
  }
  find("#promote", HTMLButtonElement).disabled = !step.branch();
  find("#delete", HTMLButtonElement).disabled = !step.parent;
  find("#undo", HTMLButtonElement).disabled = study.earlier.length === 0;
}

/** @param {number} glyph @param {object} group */
function toggleGlyph(glyph, group) {
  const step = study.current;
  const others = step.glyphs.filter((it) => !(it in group));
  study.edit(() => (step.glyphs = step.glyphs.includes(glyph) ? others : [...others, glyph].sort((a, b) => a - b)));
}

/** @param {HTMLInputElement} input */
function setTag({ name, value }) {
  const tag = study.tags.find(([other]) => other === name);
  study.edit(() => (tag ? tag.splice(1, 1, value) : study.tags.push([name, value])), name);
}

/** @param {About} about */
export function startNotation(about) {
  signs = about.signs;
  for (const group of GLYPHS) {
    const glyphs = Object.entries(group).map(([number, title]) => {
      const onclick = () => toggleGlyph(Number(number), group);
      return make("button", { value: number, title, "aria-label": title, onclick }, signs[Number(number)]);
    });
    find("#glyphs").append(...glyphs);
  }
  study.on("open edit", drawMoves);
  study.on("step", showCurrent);
  on("#promote", "click", () => study.edit(() => study.current.promote()));
  on("#delete", "click", () => {
    const step = study.current;
    study.edit(() => step.remove());
    return study.go(step.parent, true);
  });
  on("#undo", "click", () => study.undo());
  on("#comment", "input", () => {
    study.edit(() => (study.current.prose = find("#comment", HTMLTextAreaElement).value), study.current);
  });
  on("#tags form", "input", ({ target }) => setTag(/** @type {HTMLInputElement} */ (target)));
  on("#tags form", "submit", () => {});
}

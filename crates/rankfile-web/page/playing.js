// The board and the controls under it, while they show the study.

import { readMarks, writeMark } from "./arrows.js";
import { board } from "./board.js";
import { attempt, field, find, make, on, pieceImage, say, setChildren } from "./dom.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";

/** The legal moves from a source. @param {Source | null} source */
function movesFrom(source) {
  const moves = study.current.view?.moves ?? [];
  if (typeof source === "number") return moves.filter(({ from }) => from === source);
  return moves.filter(({ from, piece }) => from === null && piece?.letter === source?.letter);
}

/** A king also castles by going to its rook, which Chess960 names in the code. @param {Move} move */
function targetsOf({ code, name, to, captures }) {
  const { names = [], columns = 0, pieces = [] } = study.current.view?.scene ?? {};
  const targets = to === null ? [] : [to];
  if (to !== null && name.startsWith("O-O")) {
    const named = names.indexOf(code.match(/[a-z]\d+$/)?.[0] ?? "");
    const corner = to - (to % columns) + (name.startsWith("O-O-O") ? 0 : columns - 1);
    targets.push(...[named, corner].filter((square) => pieces[square]?.shape.endsWith("rook")).slice(0, 1));
  }
  return targets.map((square) => ({ to: square, captures }));
}

/** Asks which is meant, as in a promotion. @param {Move[]} moves @returns {Promise<string>} */
function choose(moves) {
  const dialog = find("#choice", HTMLDialogElement);
  const buttons = moves.map(({ code, name, piece }) =>
    make("button", { value: code, title: piece?.name }, piece && pieceImage(piece), name),
  );
  setChildren(find("#choice form"), buttons, make("button", {}, "Cancel"));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/** @type {Driver} */
const driver = {
  canLift(source) {
    const view = study.current.view;
    const piece = typeof source === "number" ? view?.scene.pieces[source] : source;
    return Boolean(view && !study.rules?.has_stones && piece?.side === view.turn);
  },
  targets(source) {
    const view = study.current.view;
    // Where every empty square will do, marking them all says nothing.
    if (source === null && view?.scene.ground !== "cloth") return [];
    return movesFrom(source)
      .flatMap(targetsOf)
      .map((it) => (source === null ? { ...it, captures: false } : it));
  },
  move(source, to) {
    const names = study.current.view?.scene.names ?? [];
    const moves = movesFrom(source).filter((move) => targetsOf(move).some((it) => it.to === to));
    // What is not among the legal moves goes to the server too, which says why not.
    const tried = (typeof source === "number" ? names[source] : `${source.letter.toUpperCase()}@`) + names[to];
    attempt(async () => {
      const code = moves.length > 1 ? await choose(moves) : (moves[0]?.code ?? tried);
      if (code) await study.play(code);
    });
  },
  press(square) {
    const name = study.rules?.has_stones && study.current.view?.scene.names[square];
    if (name) attempt(() => study.play(name));
    return Boolean(name);
  },
  mark(mark) {
    const step = study.current;
    if (!step.view) return;
    const text = writeMark(mark, step.view.scene);
    const others = step.marks.filter((it) => it.slice(1) !== text.slice(1));
    study.edit(() => (step.marks = step.marks.includes(text) ? others : [...others, text]));
  },
};

function showMarks() {
  const { view, marks } = study.current;
  if (view && board.driver === driver) board.setMarks("own", readMarks(marks, view.scene));
}

function show() {
  const step = study.current;
  for (const control of find("#steps").querySelectorAll("button:not(#flip), input")) {
    control.toggleAttribute("disabled", tabs.isEditing());
  }
  if (!step.view || tabs.isEditing()) return;
  board.show(step.view.scene, driver);
  showMarks();
  find("#status").textContent = `${step.parent ? `${study.numbered(step)} · ` : ""}${step.view.status}`;
  find("#position", HTMLInputElement).value = step.view.position;
  find("#pass").hidden = !step.view.moves.some(({ to }) => to === null);
}

/** @param {number} by */
function sibling(by) {
  const siblings = study.current.parent?.children ?? [];
  return siblings.at((siblings.indexOf(study.current) + by) % siblings.length);
}

/** What each key does, with the button that does the same. @type {Record<string, [() => unknown, string?]>} */
const KEYS = {
  Home: [() => study.go(study.root), "#to-start"],
  ArrowLeft: [() => study.go(study.current.parent), "#back"],
  ArrowRight: [() => study.go(study.current.children[0]), "#forward"],
  End: [() => study.go(study.current.end()), "#to-end"],
  ArrowUp: [() => study.go(sibling(-1))],
  ArrowDown: [() => study.go(sibling(1))],
  f: [() => board.flip(), "#flip"],
  m: [() => find("#typed input").focus()],
  Delete: [() => find("#delete").click()],
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping =
    event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (isTyping || event.altKey || (tabs.isEditing() && event.key !== "f")) return;
  const act = event.ctrlKey || event.metaKey ? event.key === "z" && (() => study.undo()) : KEYS[event.key]?.[0];
  if (!act) return;
  event.preventDefault();
  attempt(act);
}

export function startPlaying() {
  study.on("view", show);
  study.on("edit", showMarks);
  tabs.addEventListener("change", () => {
    say();
    show();
  });
  for (const [act, button] of Object.values(KEYS)) if (button) on(button, "click", act);
  document.addEventListener("keydown", onKey);
  on("#pass", "click", () => study.play(study.current.view?.moves.find(({ to }) => to === null)?.code ?? ""));
  on("#typed", "submit", async () => {
    const input = field(find("#typed", HTMLFormElement), "move");
    const typed = input.value;
    input.value = "";
    await study.play(typed.trim()).catch((error) => {
      input.value ||= typed;
      input.select();
      throw error;
    });
  });
}

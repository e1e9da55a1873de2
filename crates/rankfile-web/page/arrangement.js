// Pieces that are put on the board at will: what setting up and the free board share.

import { board } from "./board.js";
import { field, find, make, pieceImage, setChildren } from "./dom.js";

/** @typedef {Piece | "move" | "erase"} Tool */

/** @implements {Driver} */
export class Arrangement {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Tool} */
  tool = "move";
  /** Where each piece can go. @type {{ from: number, to: number, captures: boolean }[]} */
  moves = [];
  /** The name and the start of the study that it was taken from. */
  takenFrom = "";

  /**
   * @param {string} panel its id, and the key that it is kept under for a reload
   * @param {HTMLFormElement} form with the fields `rows`, `columns` and `clear`
   * @param {() => void} changed
   */
  constructor(panel, form, changed) {
    Object.assign(this, JSON.parse(sessionStorage.getItem(panel) ?? "{}"));
    this.panel = panel;
    this.form = form;
    this.changed = () => {
      sessionStorage.setItem(panel, JSON.stringify({ scene: this.scene, takenFrom: this.takenFrom }));
      changed();
    };
    field(form, "clear").addEventListener("click", () => this.#rearrange(() => null));
    for (const name of ["rows", "columns"]) field(form, name).addEventListener("change", () => this.#resize());
  }

  /** Starts from a scene, unless it has started from the same `source` before. @param {Scene} scene @param {string} source */
  take(scene, source) {
    if (source !== this.takenFrom || !this.scene) this.scene = { ...scene, last: [], check: null, hands: null };
    this.takenFrom = source;
  }

  /** @param {Piece[]} pieces */
  offer(pieces) {
    /** @type {Tool[]} */
    const tools = ["move", "erase", ...pieces];
    const key = (/** @type {Tool} */ tool) => (typeof tool === "string" ? tool : tool.letter);
    this.tool = tools.find((tool) => key(tool) === key(this.tool)) ?? "move";
    const buttons = tools.map((tool) => {
      const name = typeof tool === "string" ? { move: "Move", erase: "Erase" }[tool] : tool.name;
      const onclick = () => {
        this.tool = tool;
        for (const [place, button] of buttons.entries()) button.ariaChecked = String(tools[place] === tool);
        board.choose(null);
      };
      const attributes = {
        role: "radio",
        "aria-checked": String(tool === this.tool),
        "aria-label": name,
        title: name,
        onclick,
      };
      return make("button", attributes, typeof tool === "string" ? name : pieceImage(tool));
    });
    setChildren(find(`#${this.panel} .palette`), buttons);
  }

  show() {
    if (!this.scene) return;
    field(this.form, "rows").value = String(this.scene.rows);
    field(this.form, "columns").value = String(this.scene.columns);
    board.show(this.scene, this);
    find("#status").textContent = "";
  }

  /** A line of letters for each row. */
  diagram() {
    const { pieces = [], rows = 0, columns = 0 } = this.scene ?? {};
    const letters = pieces.map((piece) => piece?.letter ?? ".");
    return Array.from(
      { length: rows },
      (_, row) => `${letters.slice(row * columns, (row + 1) * columns).join(" ")}\n`,
    ).join("");
  }

  /** @param {(piece: Piece | null, square: number) => Piece | null} pieceAt */
  #rearrange(pieceAt) {
    if (this.scene) this.scene = { ...this.scene, pieces: this.scene.pieces.map(pieceAt) };
    this.changed();
  }

  /** The pieces keep the names of their squares. */
  #resize() {
    const [old, inputs] = [this.scene, ["rows", "columns"].map((name) => field(this.form, name))];
    if (!old || !inputs.every((input) => input.value && input.reportValidity())) return;
    const [rows, columns] = inputs.map((input) => Number(input.value));
    const names = Array.from({ length: rows * columns }, (_, square) => {
      const row = Math.floor(square / columns);
      return String.fromCharCode(97 + (square % columns)) + (old.ground === "checkered" ? rows - row : row + 1);
    });
    this.scene = {
      ...old,
      rows,
      columns,
      names,
      pieces: names.map((name) => old.pieces[old.names.indexOf(name)] ?? null),
    };
    this.changed();
  }

  /** @param {Source} source */
  canLift(source) {
    return this.tool === "move" && typeof source === "number" && Boolean(this.scene?.pieces[source]);
  }

  /** @param {Source | null} source */
  targets(source) {
    return this.moves.filter(({ from }) => from === source);
  }

  /** @param {Source} from @param {number} to */
  move(from, to) {
    const moved = typeof from === "number" ? (this.scene?.pieces[from] ?? null) : from;
    this.#rearrange((piece, square) => (square === to ? moved : square === from ? null : piece));
  }

  /** @param {number} pressed */
  press(pressed) {
    const { tool } = this;
    if (tool === "move") return false;
    const isRemoved = tool === "erase" || tool.letter === this.scene?.pieces[pressed]?.letter;
    this.#rearrange((piece, square) => (square !== pressed ? piece : isRemoved ? null : tool));
    return true;
  }

  /** @param {number} left */
  discard(left) {
    this.#rearrange((piece, square) => (square === left ? null : piece));
  }
}

// Draws the board. What it shows, and what input does, are its driver's business.

import { drawMark } from "./arrows.js";
import { find, make, makeSvg, pieceImage, setChildren } from "./dom.js";

const SLIDE = { duration: 140, easing: "ease-out" };

class Board extends EventTarget {
  element = find("#board");
  grid = make("div", { role: "grid", "aria-label": "Board" });
  /** By their numbers. @type {HTMLElement[]} */
  squares = [];
  /** @type {Scene | undefined} */
  scene;
  /** @type {Driver | undefined} */
  driver;
  /** @type {Source | null} */
  chosen = null;
  isFlipped = false;
  /** The annotator's marks, the engine's, and the one that is being drawn. @type {Record<string, Mark[]>} */
  #marks = {};
  #arrows = makeSvg("svg", { class: "arrows", "aria-hidden": "true" });
  #hands = [0, 1].map(() => make("div", { class: "hand", hidden: true }));
  #layout = "";

  constructor() {
    super();
    const frame = make("div", { class: "frame" }, this.grid, this.#arrows);
    this.element.append(this.#hands[0], frame, this.#hands[1]);
  }

  /** @param {Scene} scene @param {Driver} driver @param {Source | null} [chosen] */
  show(scene, driver, chosen = null) {
    const before = this.scene;
    if (driver !== this.driver) this.#marks = {};
    Object.assign(this, { scene, driver, chosen });
    this.#draw();
    const [from, to] = scene.last;
    const hasMoved = before?.pieces[from] && !scene.pieces[from] && before.rows === scene.rows;
    if (hasMoved && to !== undefined) this.#slide(from, to);
  }

  flip(isFlipped = !this.isFlipped) {
    this.isFlipped = isFlipped;
    this.#draw();
    this.dispatchEvent(new Event("flip"));
  }

  /** @param {Source | null} source */
  choose(source) {
    this.chosen = source;
    this.#draw();
    this.dispatchEvent(new Event("choose"));
  }

  /** @param {string} layer @param {Mark[]} marks */
  setMarks(layer, marks) {
    this.#marks[layer] = marks;
    const all = Object.values(this.#marks).flat();
    setChildren(
      this.#arrows,
      all.map((mark) => drawMark(mark, (square) => this.place(square))),
    );
  }

  /** A square's column and row as the user sees them. @param {number} square */
  place(square) {
    const [seen, columns] = [this.turned(square), this.scene?.columns ?? 1];
    return [seen % columns, Math.floor(seen / columns)];
  }

  /** Turns a square's number into its place on the screen, and back. @param {number} square */
  turned(square) {
    return this.isFlipped ? this.squares.length - 1 - square : square;
  }

  /** @param {Scene} scene */
  #layOut({ rows, columns, names, ground }) {
    this.squares = names.map((name) => make("div", { role: "gridcell", "data-square": name }));
    this.squares.forEach((element, square) => {
      const [column, row] = this.place(square);
      const isDark = (rows - Math.floor(square / columns) + (square % columns)) % 2;
      element.className = isDark ? "square dark" : "square";
      element.tabIndex = column === 0 && row === rows - 1 ? 0 : -1;
      if (row === rows - 1) element.dataset.file = names[square][0];
      if (column === 0) element.dataset.rank = names[square].slice(1);
    });
    const seen = this.isFlipped ? this.squares.toReversed() : this.squares;
    const lines = Array.from({ length: rows }, (_, row) => seen.slice(row * columns, (row + 1) * columns));
    setChildren(
      this.grid,
      lines.map((line) => make("div", { role: "row" }, line)),
    );
    this.grid.className = `squares ${ground}`;
    this.#arrows.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--columns", String(columns));
  }

  #draw() {
    const { scene, driver, chosen } = this;
    if (!scene || !driver) return;
    const layout = [scene.rows, scene.columns, scene.ground, this.isFlipped].join();
    if (layout !== this.#layout) this.#layOut(scene);
    this.#layout = layout;
    const targets = driver.targets(chosen);
    this.squares.forEach((element, square) => {
      const [piece, target] = [scene.pieces[square], targets.find(({ to }) => to === square)];
      const words = [scene.names[square], piece?.name ?? "empty"];
      if (scene.check === square) words.push("in check");
      if (target) words.push(target.captures ? "capture" : "possible move");
      element.ariaLabel = words.join(", ");
      element.ariaSelected = String(chosen === square);
      element.classList.toggle("last", scene.last.includes(square));
      element.classList.toggle("check", scene.check === square);
      element.classList.toggle("liftable", driver.canLift(square));
      // An image that stays is not loaded again, which would flicker.
      const image = element.querySelector(`img[src="shapes/${piece?.shape}"]`) ?? (piece && pieceImage(piece));
      setChildren(element, image, target && make("div", { class: target.captures ? "target capture" : "target" }));
    });
    this.#drawHand(this.#hands[0], scene, this.isFlipped ? 0 : 1);
    this.#drawHand(this.#hands[1], scene, this.isFlipped ? 1 : 0);
    this.setMarks("drawing", []);
  }

  /** @param {HTMLElement} hand @param {Scene} scene @param {number} side */
  #drawHand(hand, { hands }, side) {
    hand.hidden = !hands;
    const held = (hands ?? []).filter(({ piece }) => piece.side === side);
    const key = JSON.stringify(held);
    if (hand.dataset.held !== key) {
      const buttons = held.map(({ piece, count }) => {
        const attributes = { value: piece.letter, "aria-label": `${piece.name}, ${count} in hand` };
        return make("button", attributes, pieceImage(piece), count > 1 && count);
      });
      setChildren(hand, buttons);
      hand.dataset.held = key;
    }
    for (const button of hand.querySelectorAll("button")) {
      button.ariaPressed = String(typeof this.chosen === "object" && this.chosen?.letter === button.value);
    }
  }

  /** @param {number} from @param {number} to */
  #slide(from, to) {
    const wasDragged = this.squares[from].classList.contains("dragged");
    this.squares[from].classList.remove("dragged");
    if (wasDragged || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [x, y] = this.place(from).map((it, axis) => 100 * (it - this.place(to)[axis]));
    this.squares[to].querySelector("img")?.animate({ translate: [`${x}% ${y}%`, "0 0"] }, SLIDE);
  }
}

export const board = new Board();

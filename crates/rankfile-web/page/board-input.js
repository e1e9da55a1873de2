// Clicks, drags and keys on the board.

import { board } from "./board.js";
import { pieceImage } from "./dom.js";

/** So many pixels make a press a drag. */
const SLACK = 4;

/** It is -1 for what is no square. @param {unknown} element */
const numberOf = (element) => (element instanceof HTMLElement ? board.squares.indexOf(element) : -1);

/** @param {MouseEvent} event */
function squareUnder(event) {
  const element = document.elementFromPoint(event.clientX, event.clientY)?.closest(".square");
  const square = numberOf(element);
  return square < 0 ? null : square;
}

/** @param {Event} event */
function heldPiece({ target }) {
  const letter = target instanceof Element && target.closest("button")?.value;
  return board.scene?.hands?.find(({ piece }) => piece.letter === letter)?.piece ?? null;
}

/** @param {Source} source @param {number} to */
function move(source, to) {
  board.choose(null);
  board.driver?.move(source, to);
}

/** What a click or Enter does. It says whether a piece is now chosen there. @param {Source} source */
function press(source) {
  const { chosen, driver } = board;
  if (!driver) return false;
  if (typeof source === "number") {
    if (chosen === null && driver.press(source)) return false;
    const isTarget = driver.targets(chosen).some(({ to }) => to === source);
    if (chosen !== null && chosen !== source && (isTarget || !driver.canLift(source))) {
      move(chosen, source);
      return false;
    }
  }
  board.choose(driver.canLift(source) ? source : null);
  return board.chosen !== null;
}

/** Follows the pointer until it is let go. @param {(event: PointerEvent) => void} moved @param {(event: PointerEvent) => void} ended */
function follow(moved, ended) {
  const following = new AbortController();
  addEventListener("pointermove", moved, following);
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    const end = (/** @type {PointerEvent} */ event) => {
      following.abort();
      ended(event);
    };
    addEventListener(name, end, following);
  }
}

/** @param {Source} source @param {PointerEvent} start @param {boolean} wasChosen */
function drag(source, start, wasChosen) {
  const piece = typeof source === "number" ? board.scene?.pieces[source] : source;
  if (!piece) return;
  const [image, home] = [pieceImage(piece), typeof source === "number" ? board.squares[source] : null];
  image.className = "carried";
  image.width = board.squares[0].clientWidth;
  follow(
    ({ clientX, clientY }) => {
      if (!image.isConnected && Math.hypot(clientX - start.clientX, clientY - start.clientY) < SLACK) return;
      Object.assign(image.style, { left: `${clientX}px`, top: `${clientY}px` });
      if (!image.isConnected) document.body.append(image);
      home?.classList.add("lifted");
    },
    (event) => {
      const [to, hasMoved] = [squareUnder(event), image.isConnected];
      image.remove();
      home?.classList.remove("lifted");
      if (event.type === "pointercancel" || board.chosen !== source) return;
      if (hasMoved && to !== null && to !== source) {
        home?.classList.add("dragged");
        move(source, to);
      } else if (hasMoved && to === null) {
        board.choose(null);
        if (typeof source === "number") board.driver?.discard?.(source);
      } else if (wasChosen) {
        board.choose(null);
      }
    },
  );
}

/** @param {MouseEvent | KeyboardEvent} keys */
function colorOf({ shiftKey, ctrlKey, altKey, metaKey }) {
  return "GRBY"[Number(shiftKey || ctrlKey) + 2 * Number(altKey || metaKey)];
}

/** @param {number} from @param {PointerEvent} start */
function drawArrow(from, start) {
  const color = colorOf(start);
  follow(
    (event) => board.setMarks("drawing", [{ color, from, to: squareUnder(event) ?? from }]),
    (event) => {
      const to = squareUnder(event);
      board.setMarks("drawing", []);
      if (to !== null) board.driver?.mark?.({ color, from, to });
    },
  );
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const source = squareUnder(event) ?? heldPiece(event);
  if (source === null || !event.isPrimary) return;
  // The arrow keys go on stepping through the game, as the board does not take the focus.
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const wasChosen = board.chosen === source;
  if (event.button === 0 && press(source)) drag(source, event, wasChosen);
  if (event.button === 2 && typeof source === "number" && board.driver?.mark) drawArrow(source, event);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const square = numberOf(event.target);
  const source = square < 0 ? heldPiece(event) : square;
  /** @type {number[] | undefined} */
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (source === null || !board.scene) return;
  if (step && square >= 0) {
    const { rows, columns } = board.scene;
    const [column, row] = board.place(square).map((it, axis) => it + step[axis]);
    if (column >= 0 && column < columns && row >= 0 && row < rows) {
      const next = board.squares[board.turned(row * columns + column)];
      [board.squares[square].tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    }
  } else if (event.key === "Escape" || (["Enter", " "].includes(event.key) && board.chosen === source)) {
    board.choose(null);
  } else if (["Enter", " "].includes(event.key)) {
    press(source);
  } else if (event.key.toLowerCase() === "a" && square >= 0) {
    const from = typeof board.chosen === "number" ? board.chosen : square;
    board.choose(null);
    board.driver?.mark?.({ color: colorOf(event), from, to: square });
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

export function listenToBoard() {
  board.element.addEventListener("pointerdown", onPointerDown);
  board.element.addEventListener("mousedown", (event) => event.preventDefault());
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
  board.element.addEventListener("keydown", onKey);
}

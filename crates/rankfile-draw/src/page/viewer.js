// Gives each game a board to step through it. viewer.rs writes the attributes that are read here.

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} tag @param {string} className @param {string} [text] */
function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {string} field */
const words = (field) => field.split(" ").filter(Boolean);

/** @param {number[]} tail @param {number[]} head @param {string} color */
function arrow([x, y], [toX, toY], color) {
  const tip = Math.hypot(toX - x, toY - y) - 0.06;
  const neck = tip - 0.42;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", `M.24 -.08H${neck}V-.25L${tip} 0L${neck} .25V.08H.24Z`);
  path.setAttribute("transform", `translate(${x + 0.5} ${y + 0.5}) rotate(${angle})`);
  path.setAttribute("fill", color);
  return path;
}

/**
 * The board, between the hands if the game has those.
 * @param {HTMLElement} game @param {string} position @param {boolean} isFlipped
 */
function draw(game, position, isFlipped) {
  const [rows, columns] = [Number(game.dataset.rows), Number(game.dataset.columns)];
  const shapes = words(game.dataset.shapes ?? "");
  /** @param {string} mark */
  const shapeOf = (mark) => shapes[mark.charCodeAt(0) - (mark <= "Z" ? 0x41 : 0x100)] ?? "";
  const [marks, hands, lastMove, check, drawn] = position.split("|");
  const board = make("div", `board ${game.dataset.ground}`);
  board.style.setProperty("--columns", String(columns));
  const isCheckered = game.dataset.ground === "checkered";
  const squares = [...marks].map((mark, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const square = make("div", (rows - row + column) % 2 ? "dark" : "light");
    square.classList.toggle("last", words(lastMove).includes(String(index)));
    square.classList.toggle("check", check === String(index));
    if (row === (isFlipped ? 0 : rows - 1)) square.dataset.file = String.fromCharCode(97 + column);
    if (column === (isFlipped ? columns - 1 : 0)) {
      square.dataset.rank = String(isCheckered ? rows - row : row + 1);
    }
    if (mark !== ".") square.append(make("i", shapeOf(mark)));
    return square;
  });
  const arrows = document.createElementNS(SVG, "svg");
  arrows.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  /** @param {string} square */
  const place = (square) => {
    const index = isFlipped ? rows * columns - 1 - Number(square) : Number(square);
    return [index % columns, Math.floor(index / columns)];
  };
  for (const [color, from, to] of words(drawn).map((mark) => mark.split(","))) {
    if (from === to) squares[Number(to)].style.boxShadow = `inset 0 0 0 10em ${color}8c`;
    else arrows.append(arrow(place(from), place(to), color));
  }
  board.append(...(isFlipped ? squares.reverse() : squares), arrows);
  if (!("hands" in game.dataset)) return [board];
  const sides = [make("div", "hand"), make("div", "hand")];
  for (const [mark, count, side] of words(hands).map((held) => held.split(","))) {
    sides[Number(side)].append(make("i", shapeOf(mark), count === "1" ? "" : count));
  }
  return [sides[isFlipped ? 0 : 1], board, sides[isFlipped ? 1 : 0]];
}

/** @param {HTMLElement} game */
function addViewer(game) {
  const moves = /** @type {HTMLElement[]} */ ([...game.querySelectorAll(".move")]);
  const text = /** @type {HTMLElement} */ (game.querySelector(".moves"));
  const [viewer, boards, buttons] = [make("div", "viewer"), make("div", ""), make("nav", "")];
  /** @type {HTMLElement | undefined} */
  let current;
  let isFlipped = false;
  /** The moves that follow one, with that of its own line first. @param {HTMLElement} [move] */
  const after = (move) => moves.filter((it) => it.dataset.parent === move?.dataset.index);
  const before = () => moves.find((it) => it.dataset.index === current?.dataset.parent);

  /** @param {HTMLElement} [move] */
  function show(move) {
    current?.removeAttribute("aria-current");
    current = move;
    move?.setAttribute("aria-current", "step");
    boards.replaceChildren(...draw(game, (move ?? game).dataset.position ?? "", isFlipped));
    boards.ariaLabel = move ? `The position after ${move.textContent}` : "The first position";
    if (move) text.scrollTop = move.offsetTop - text.clientHeight / 2;
  }
  /** @param {number} step */
  function showSibling(step) {
    const siblings = after(before());
    if (current) show(siblings.at((siblings.indexOf(current) + step) % siblings.length));
  }
  function showEnd() {
    let last = current;
    for (let next = after(last)[0]; next; next = after(next)[0]) last = next;
    show(last);
  }
  function flip() {
    isFlipped = !isFlipped;
    show(current);
  }
  /** @type {[key: string, act: () => void, sign?: string, name?: string][]} */
  const actions = [
    ["Home", () => show(), "|‹", "Start"],
    ["ArrowLeft", () => show(before()), "‹", "Back"],
    ["ArrowRight", () => show(after(current)[0] ?? current), "›", "Forward"],
    ["End", showEnd, "›|", "End"],
    ["f", flip, "⇅", "Flip the board"],
    ["ArrowDown", () => showSibling(1)],
    ["ArrowUp", () => showSibling(-1)],
  ];
  for (const [, onclick, sign, name] of actions.filter(([, , sign]) => sign)) {
    buttons.append(Object.assign(make("button", "", sign), { onclick, ariaLabel: name, title: name }));
  }
  game.tabIndex = 0;
  game.addEventListener("keydown", (event) => {
    const action = actions.find(([key]) => key === event.key);
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action[1]();
  });
  for (const move of moves) move.addEventListener("click", () => show(move));
  boards.role = "img";
  boards.ariaLive = "polite";
  viewer.append(boards, buttons);
  text.before(viewer);
  show();
}

// A page may have thousands of games, so each gets its board when it comes near.
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      addViewer(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "200% 0px" },
);
document.documentElement.classList.add("steps");
for (const game of document.querySelectorAll(".game")) watcher.observe(game);

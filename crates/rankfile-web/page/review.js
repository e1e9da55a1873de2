// The engine's review of the main line: a graph, each side's accuracy, and the mistakes.

import { stream } from "./api.js";
import { attempt, find, link, make, makeSvg, setChildren } from "./dom.js";
import { study } from "./study.js";
import { note, row, scoreText, table } from "./widgets.js";

const [WIDTH, HEIGHT] = [600, 110];

let reviewing = new AbortController();
/** The review that is shown, and the moves that it is of. @type {Reviewed & { of: string, text: string } | undefined} */
let shown;
let hasEngine = false;

const mainLine = () => [study.root, ...study.root.end().path()];
const mainMoves = () => JSON.stringify(study.line(study.root.end()));

/** @param {Reviewed} reviewed */
function graph({ chances, review }) {
  const points = chances.map((percent, ply) => [
    (WIDTH * ply) / Math.max(chances.length - 1, 1),
    HEIGHT * (1 - percent / 100),
  ]);
  const slips = review.moves.map(({ judgement }, place) => {
    const [cx, cy] = points[place + 1];
    return judgement && makeSvg("circle", { class: judgement, cx, cy, r: 4.5 });
  });
  /** @param {Event} event */
  function onclick(event) {
    const { left, width } = picture.getBoundingClientRect();
    const share = event instanceof MouseEvent ? (event.clientX - left) / width : 0;
    attempt(() => study.go(mainLine()[Math.round(share * (chances.length - 1))]));
  }
  const picture = makeSvg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "White's chances through the game",
      onclick,
    },
    makeSvg("polygon", { class: "area", points: [[0, HEIGHT], ...points, [WIDTH, HEIGHT]].join(" ") }),
    makeSvg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    makeSvg("path", { class: "cursor" }),
    slips,
  );
  return picture;
}

function moveCursor() {
  const ply = mainLine().indexOf(study.current);
  const x = (WIDTH * ply) / Math.max((shown?.chances.length ?? 0) - 1, 1);
  document.querySelector(".graph .cursor")?.setAttribute("d", ply < 0 ? "" : `M${x} 0V${HEIGHT}`);
}

/** @param {Reviewed} reviewed */
function mistakes({ review }) {
  const steps = mainLine();
  const items = review.moves.map((move, place) => {
    const words = [make("strong", {}, study.numbered(steps[place + 1])), ` ${move.judgement}, ${scoreText(move)}`];
    return (
      move.judgement &&
      make(
        "li",
        { class: move.judgement },
        link(words, () => study.go(mainLine()[place + 1])),
      )
    );
  });
  return make("ol", { "aria-label": "Mistakes" }, items);
}

function draw() {
  const panel = find("#review");
  if (!hasEngine)
    return setChildren(
      panel,
      note("A review needs an engine. Install Stockfish, or start `rankfile serve` with --engine."),
    );
  if (!study.rules?.is_chess) return setChildren(panel, note("Engines review chess and its variants on 8x8."));
  if (!shown) {
    const attributes = { disabled: !study.root.children.length, onclick: () => attempt(review) };
    return setChildren(panel, make("p", {}, make("button", attributes, "Review the game")));
  }
  const sides = [shown.review.white, shown.review.black].map((side, place) => {
    const name = study.tag(["White", "Black"][place]) || study.rules?.sides[place];
    const accuracy = side.accuracy === null ? "" : `${Math.round(side.accuracy)}%`;
    return row([name, accuracy, side.inaccuracies, side.mistakes, side.blunders]);
  });
  const write = make("button", { onclick: () => attempt(writeIn) }, "Write it into the game");
  const headings = ["", "Accuracy", "Inaccuracies", "Mistakes", "Blunders"];
  setChildren(panel, graph(shown), table(headings, sides), mistakes(shown), make("p", {}, write));
  moveCursor();
}

async function writeIn() {
  // The review holds the notes that the game had then, and later ones must not be lost.
  if (shown?.text !== JSON.stringify(study.written())) await review();
  if (shown?.text === JSON.stringify(study.written())) await study.rewrite(shown.annotated);
}

async function review() {
  reviewing = new AbortController();
  const [game, of, { signal }] = [study.written(), mainMoves(), reviewing];
  const progress = make("progress", { "aria-label": "Reviewing" });
  setChildren(
    find("#review"),
    make("p", {}, progress, " ", make("button", { onclick: () => reviewing.abort() }, "Stop")),
  );
  try {
    /** @type {AsyncGenerator<Reviewed | { progress: number }>} */
    const answers = stream("review", game, signal);
    for await (const answer of answers) {
      if ("progress" in answer) progress.value = answer.progress;
      else if (of === mainMoves()) shown = { ...answer, of, text: JSON.stringify(game) };
    }
  } finally {
    draw();
  }
}

/** @param {About} about */
export function startReview(about) {
  hasEngine = about.engine !== null;
  study.on("open", () => reviewing.abort());
  study.on("open edit", () => {
    if (shown?.of !== mainMoves()) shown = undefined;
    if (!find("#review").querySelector("progress")) draw();
  });
  study.on("step", moveCursor);
}

// A board with no rules but how each piece moves.

import { post } from "./api.js";
import { Arrangement } from "./arrangement.js";
import { board } from "./board.js";
import { attempt, field, find, on, say } from "./dom.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";

/** @typedef {{ letter: string, name: string, betza: string }} OwnPiece */

const arrangement = new Arrangement("free", find("#free-size", HTMLFormElement), () => attempt(() => refresh()));
/** @type {OwnPiece[]} */
let ownPieces = JSON.parse(sessionStorage.getItem("own pieces") ?? "[]");
let offered = "";

/** Has the server say where each piece can go. */
async function refresh(own = ownPieces) {
  const asked = arrangement.scene;
  arrangement.moves = [];
  arrangement.show();
  /** @type {{ scene: Scene, moves: Arrangement["moves"], pieces: Piece[] }} */
  const { scene, moves, pieces } = await post("free-board", {
    rules: study.rulesName,
    diagram: arrangement.diagram(),
    own,
  });
  ownPieces = own;
  sessionStorage.setItem("own pieces", JSON.stringify(own));
  if (arrangement.scene !== asked || tabs.current !== "free") return;
  Object.assign(arrangement, { scene, moves });
  if (offered !== JSON.stringify(pieces)) arrangement.offer(pieces);
  offered = JSON.stringify(pieces);
  board.show(scene, arrangement, board.chosen);
  describeChosen();
  find("#free").dispatchEvent(new Event("change"));
}

function describeChosen() {
  const { scene } = arrangement;
  const from = board.driver === arrangement && typeof board.chosen === "number" ? board.chosen : -1;
  /** @param {boolean} captures */
  const list = (captures) =>
    arrangement
      .targets(from)
      .filter((it) => it.captures === captures)
      .map(({ to }) => scene?.names[to])
      .join(" ") || "none";
  const piece = scene?.pieces[from];
  find("#reach").textContent = piece
    ? `The ${piece.name} on ${scene.names[from]}. Captures: ${list(true)}. Quiet moves: ${list(false)}.`
    : "";
}

const source = () => `${study.rulesName} ${study.current.view?.position}`;

async function begin() {
  const { view } = study.current;
  if (!view) return;
  // Stones do not move, so their games lend no pieces.
  const { scene } = study.rules?.has_stones ? /** @type {View} */ (await post("position", { rules: "chess" })) : view;
  arrangement.take(scene, source());
  arrangement.changed();
}

/** @param {Scene} scene */
function replace(scene) {
  arrangement.takenFrom = "";
  arrangement.take(scene, source());
}

/** Shows pieces of chess that are no position. @param {Scene} scene @param {string[]} notes */
export async function openDiagram(scene, notes) {
  await study.openPosition("chess");
  replace(scene);
  tabs.select("free");
  find("#notes").textContent = notes.join(" · ");
}

/** A line of letters for each row. */
export const freeDiagram = () => arrangement.diagram();

/** What the address keeps of it. */
export function freeBoard() {
  if (tabs.current !== "free") return {};
  const board = freeDiagram().trim().replaceAll(" ", "").replaceAll("\n", "/");
  return { board, pieces: ownPieces.length ? JSON.stringify(ownPieces) : "" };
}

/** @param {Record<string, string | undefined>} kept */
export async function setFreeBoard({ board, pieces = "[]" }) {
  if (!board) return;
  const [own, diagram] = [JSON.parse(pieces), board.replaceAll(/[^+/]/g, "$& ").replaceAll("/", "\n")];
  /** @type {{ scene: Scene }} */
  const { scene } = await post("free-board", { rules: study.rulesName, diagram, own });
  ownPieces = own;
  replace(scene);
}

export function startFreeBoard() {
  study.on(
    "view",
    tabs.whileOpen("free", () => attempt(begin)),
  );
  study.on("open", () => find("#notes").replaceChildren());
  board.addEventListener("choose", describeChosen);
  on("#free-size", "submit", () => {});
  on("#own-piece", "submit", async () => {
    const form = find("#own-piece", HTMLFormElement);
    const [letter, name, betza] = ["letter", "title", "betza"].map((it) => field(form, it).value.trim());
    await refresh([
      ...ownPieces.filter((it) => it.letter !== letter.toUpperCase()),
      { letter: letter.toUpperCase(), name, betza },
    ]);
    form.reset();
    say();
  });
}

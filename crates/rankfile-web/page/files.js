// How games come into the page, and leave it.

import { get, post, upload } from "./api.js";
import { attempt, field, find, make, on, say } from "./dom.js";
import { filters } from "./filters.js";
import { freeDiagram, openDiagram } from "./free-board.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";
import { fromParts } from "./tree.js";

/** A file of positions or a saved game is read whole, and is no longer than this. */
const SMALL_FILE = 1 << 20;

/** @param {Read} read @param {import("./study.js").Origin} [origin] @param {string[]} [moves] */
export async function openRead({ game, diagram, invalidity, faults = [], notes = [], positions = 1 }, origin, moves) {
  if (game) await study.open(game, origin, moves);
  if (diagram) await openDiagram(diagram, notes);
  const shown = faults.length ? ["The game is shown as far as it is sound.", ...faults.slice(0, 5)] : [];
  if (positions > 1) shown.push(`This is the first of ${positions} positions.`);
  say(invalidity ? `This is shown on the free board: ${invalidity}` : shown.join("\n"));
}

/** Opens a game of the list, where it reaches `position` if one is given. @param {string} id @param {string} [position] */
export async function openGame(id, position) {
  const { library } = filters;
  /** @type {Read & { ply?: number | null }} */
  const read = await get("game", { library, id, position });
  const reached = fromParts(read.game?.parts ?? [])
    .end()
    .path()
    .slice(0, read.ply ?? 0);
  await openRead(
    read,
    { library, game: id },
    reached.map(({ code }) => code),
  );
  find("#table").scrollIntoView({ block: "nearest" });
}

/** @param {Blob} file @param {string} name */
async function openCollection(file, name) {
  find("#status").textContent = `Reading ${name}…`;
  const reading = upload(file, { name, encoding: find("#encoding", HTMLInputElement).value.trim() });
  const { id } = await reading.finally(() => (find("#status").textContent = ""));
  /** @type {{ games: number, apart: Apart[] }} */
  const { games, apart } = await get("library", { library: id });
  if (!games && !apart.length) throw new Error(`${name} holds no game.`);
  // A file of which nothing can be opened fails here, and replaces nothing.
  if (!games) await get("game", { library: id, id: "apart-0" });
  filters.set({}, id);
  tabs.select("games");
  await openGame(games ? "1" : "apart-0");
  const doubt = apart.find((it) => it.is_doubt)?.fault?.message;
  if (doubt) say(`${doubt}. Type the encoding under Open, and choose the file again.`);
}

/** @param {string} text */
async function openText(text) {
  /** @type {Read} */
  const read = await post("read", { rules: study.rulesName, text });
  await (read.has_more ? openCollection(new Blob([text]), "The pasted text") : openRead(read));
}

/** @param {File} [file] */
async function openFile(file) {
  if (!file) return;
  const text = file.size < SMALL_FILE ? await file.text() : "";
  const isNoPgn = /\.(fen|epd)$/i.test(file.name) || text.trimStart().startsWith("rankfile saved game");
  await (text && isNoPgn ? openText(text) : openCollection(file, file.name));
}

/** @param {string} name @param {string} text */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function download() {
  if (tabs.current === "free") return save("diagram.txt", freeDiagram());
  const [game, recorded] = [study.written(), study.tag("Result")];
  const { result } = await study.viewOf(study.root.end());
  // The board has the last word, as in `convert --normalize`.
  if (result && result !== recorded) {
    game.tags = [...game.tags.filter(([name]) => name !== "Result"), ["Result", result]];
    if (recorded) game.tags.push(["OriginalResult", recorded]);
  }
  /** @type {{ text: string, ending: string }} */
  const { text, ending } = await post("write", game);
  const name = [study.tag("White"), study.tag("Black")].filter(Boolean).join(" - ") || study.rulesName;
  save(`${name}.${ending}`, text);
  const hasNotes = game.parts.some(({ kind }) => kind !== "move");
  if (!study.rules?.has_pgn && hasNotes)
    say("PGN does not have this game, so the file holds only the main line. The draft keeps the rest.");
}

export function startFiles() {
  on("#download", "click", download);
  on("#paste", "submit", () => openText(field(find("#paste", HTMLFormElement), "text").value));
  on("#file", "change", async () => {
    const input = find("#file", HTMLInputElement);
    await openFile(input.files?.[0]).finally(() => (input.value = ""));
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const [text, isField] = [
      clipboardData?.getData("text"),
      target instanceof Element && target.matches("input, textarea"),
    ];
    if (text && !isField) attempt(() => openText(text));
  });
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      const files = [...event.dataTransfer.files];
      if (name === "drop" && files.length > 1) say("Drop one file at a time, or give them all to `rankfile serve`.");
      else if (name === "drop") attempt(() => openFile(files[0]));
    });
  }
}

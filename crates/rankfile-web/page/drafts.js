// Keeps every game that is edited in the browser's storage.

import { find, link, make, say, setChildren } from "./dom.js";
import { study } from "./study.js";
import { tabs } from "./tabs.js";

const PREFIX = "rankfile draft ";
const VERSION = 1;

/** @typedef {{ version: number, title: string, saved: number, game: Written }} Draft */

/** @param {string} id @returns {Draft | undefined} */
export function readDraft(id) {
  const draft = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
  return draft?.version === VERSION ? draft : undefined;
}

/** When the draft that is on the board was saved, as far as this tab knows. @type {number | undefined} */
let known;

function save() {
  // If another tab has changed the draft meanwhile, both are kept.
  if (!study.origin.draft || readDraft(study.origin.draft)?.saved !== known) {
    study.origin.draft = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  }
  const players = [study.tag("White"), study.tag("Black")].filter(Boolean).join(" – ");
  const opening = study.root
    .end()
    .path()
    .slice(0, 6)
    .map((step) => study.numbered(step, step.depth === 1));
  /** @type {Draft} */
  const draft = {
    version: VERSION,
    title: players || `${study.rulesName}: ${opening.join(" ")}`,
    saved: Date.now(),
    game: study.written(),
  };
  try {
    localStorage.setItem(PREFIX + study.origin.draft, JSON.stringify(draft));
    known = draft.saved;
  } catch {
    // After the step that follows a move has cleared the message.
    setTimeout(() => say("The browser has no room to keep this edit. Download the game, or delete drafts under Open."));
  }
}

function list() {
  const ids = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  const drafts = ids.flatMap((id) =>
    [readDraft(id)].filter((it) => it !== undefined).map((draft) => ({ id, ...draft })),
  );
  const items = drafts
    .sort((one, other) => other.saved - one.saved)
    .map(({ id, title, saved, game }) => {
      const when = make("span", { class: "quiet" }, ` ${new Date(saved).toLocaleString()}`);
      const forget = link("Delete", () => {
        if (confirm(`Delete "${title}"?`)) localStorage.removeItem(PREFIX + id);
        list();
      });
      return make(
        "li",
        {},
        link([title, when], () => study.open(readDraft(id)?.game ?? game, { draft: id })),
        forget,
      );
    });
  setChildren(
    find("#drafts"),
    items.length ? [make("h2", {}, "Drafts, kept in this browser"), make("ul", {}, items)] : [],
  );
}

export function startDrafts() {
  study.on("open", () => {
    const { game, draft } = study.origin;
    known = draft ? readDraft(draft)?.saved : undefined;
    // What was pasted is nowhere else.
    if (!game && !draft && (study.tags.length || study.written().parts.length)) save();
  });
  study.on("edit", save);
  study.on("open edit", tabs.whileOpen("open", list));
}

import { checkInteger, checkText } from "../arguments.js";
import type { Part, PgnDraft, PgnMoveDraft } from "./pgn-types.js";
import { ask } from "./rules.js";

/** As deep as `readPgn` reads. It also stops a variation that holds itself. */
const DEEPEST = 1000;

/**
 * One game in the export format of PGN. It ends with an empty line, so games can be joined.
 *
 * @throws A `RankfileError` if a move is illegal.
 */
export function writePgn(draft: PgnDraft, { definitions = "" }: { definitions?: string } = {}): string {
  const { tags = {}, comments = [], moves } = draft;
  const { game = tags.Variant ?? "chess", start = tags.FEN ?? "" } = draft;
  const pairs = Object.entries(tags).map(([name, value]) => [name, checkText(value, `the tag ${name}`)]);
  const parts: Part[] = [];
  addComments(parts, comments);
  addLine(parts, moves, 0);
  const origin = [checkText(game, "game"), checkText(start, "start"), checkText(definitions, "definitions")];
  return ask("write_pgn", [...origin, toJson(pairs), toJson(parts)]);
}

/** Half of a surrogate pair is no text, and becomes U+FFFD as it does in any other argument. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    typeof item === "string" ? item.replace(/\p{Surrogate}/gu, "\ufffd") : item,
  );
}

function listOf<T>(value: T[] | undefined, what: string): T[] {
  if (value === undefined || Array.isArray(value)) return value ?? [];
  throw new TypeError(`${what} must be an array`);
}

function addComments(parts: Part[], comments: string[] | undefined): void {
  for (const comment of listOf(comments, "comments"))
    parts.push(["comment", checkText(comment, "a comment")]);
}

function addLine(parts: Part[], line: PgnMoveDraft[], depth: number): void {
  checkInteger(depth, "the depth of a variation", 0, DEEPEST);
  for (const draft of listOf(line, "a line of moves")) {
    const move = typeof draft === "string" ? { san: draft } : draft;
    addComments(parts, move.commentsBefore);
    parts.push(["move", checkText(move.san, "a move's san")]);
    for (const nag of listOf(move.nags, "nags")) parts.push(["nag", checkInteger(nag, "a NAG", 0, 255)]);
    addComments(parts, move.comments);
    for (const variation of listOf(move.variations, "variations")) {
      if (variation.length === 0) continue;
      parts.push(["open"]);
      addLine(parts, variation, depth + 1);
      parts.push(["close"]);
    }
  }
}

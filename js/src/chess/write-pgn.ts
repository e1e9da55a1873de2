// PGN in the layout of chess.js.

import { refusal } from "../module.js";
import { sanOf, turnOf } from "./move.js";
import { fenOf, type State } from "./rules.js";
import { moveNumberOf, type Score } from "./score.js";

export function writeScore(score: Score, newline: string, maxWidth: number): string {
  const tags = Object.entries(score.headers).filter(([, value]) => value);
  const head = tags.map(([name, value]) => writeTag(name, String(value)) + newline).join("");
  const gap = head && score.plies.length > 0 ? newline : "";
  const phrases = [...phrasesOf(score), score.headers.Result || "*"];
  return head + gap + (maxWidth > 0 ? wrap(phrases, newline, maxWidth) : phrases.join(" "));
}

function writeTag(name: string, value: string): string {
  if (/[\s"[\]]|^$/.test(name)) {
    throw refusal(`Invalid header name: ${JSON.stringify(name)}`, "the name of a tag is one word");
  }
  return `[${name} "${value.replace(/["\\]/g, "\\$&").replace(/[\r\n]+/g, " ")}"]`;
}

/** The text of each full move, with its comments. */
function phrasesOf({ state, plies, comments }: Score): string[] {
  const commentOn = (position: State): string[] => {
    const comment = comments.get(fenOf(position));
    return comment === undefined ? [] : [`{${comment}}`];
  };
  const phrases: string[] = [];
  let words = commentOn(plies[0]?.before ?? state);
  for (const [index, { before, record }] of plies.entries()) {
    if (turnOf(before) === "w") {
      if (words.length > 0) phrases.push(words.join(" "));
      words = [`${moveNumberOf(before)}.`];
    } else if (index === 0) {
      words.push(`${moveNumberOf(before)}. ...`);
    }
    words.push(sanOf(record), ...commentOn(plies[index + 1]?.before ?? state));
  }
  return [...phrases, words.join(" ")];
}

/** A full move stays on one line, unless it has a comment and does not fit. */
function wrap(phrases: string[], newline: string, maxWidth: number): string {
  const lines: string[] = [];
  let line = "";
  for (const phrase of phrases) {
    const isSplit = line.length + phrase.length > maxWidth && phrase.includes("{");
    for (const part of isSplit ? phrase.split(" ") : [phrase]) {
      // As in chess.js, the space before the last part of a line is not counted.
      if (line && line.length + part.length > maxWidth) {
        lines.push(line);
        line = "";
      }
      line += line ? ` ${part}` : part;
    }
  }
  return [...lines, line].join(newline);
}

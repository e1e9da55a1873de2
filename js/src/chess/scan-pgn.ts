// Cuts one game of PGN into its tags and its main line. The reader of rankfile-pgn, with its
// variants, languages and encodings, is twice the size of all that a chess.js program may load.

import { type RankfileError, refusal } from "../module.js";

export interface Scanned {
  pgn: string;
  tags: { name: string; value: string; at: number }[];
  /** The moves of the main line, without `!` and `?`. */
  words: string[];
  /** Where each of them starts. */
  places: number[];
  /** Each with the number of moves before it. */
  comments: { ply: number; text: string }[];
  result: string | undefined;
}

const TAG = /\[\s*([^\s"[\]]+)\s*"([^"\\\r\n]*(?:\\.[^"\\\r\n]*)*)"\s*\]/y;
/** Many programs write quotes and backslashes in a value without escaping them. chess.js is one. */
const UNESCAPED_TAG = /\[\s*([^\s"[\]]+)\s*"(.*?)"[ \t]*\]/y;
const REST_OF_LINE = /[^\r\n]*/y;
const RESULT = /(?:1-0|0-1|1\/2-1\/2|\*)(?![\w-])/y;
/** Move numbers, glyphs, and the signs that stand for glyphs. Four digits may be a move of the ICCF. */
const IGNORED = /\d+\.+|\d{1,3}(?![\d/-])|[.…]+|\$\d+|[!?]+|e\.p\.[+#]?/y;
const WORD = /[^\s{}();$!?.*]+(?:\.p\.[+#]?)?/y;
const SPACE = /\s/;
const SECOND_GAME = 'there is more after the game; readPgn of "rankfile/games" reads many games';

/** A refusal of the text at `at`. With no `message`, that is the place and the reason. */
export function refusalAt(pgn: string, at: number, reason: string, message?: string): RankfileError {
  const lines = pgn.slice(0, at).split(/\r\n?|\n/);
  const [line, column] = [lines.length, [...(lines.at(-1) ?? "")].length + 1];
  return refusal(message ?? `Invalid PGN: line ${line}, column ${column}: ${reason}`, reason, line, column);
}

export function scan(pgn: string): Scanned {
  return new Scanner(pgn).run();
}

class Scanner {
  private readonly found: Scanned;
  /** Where each variation that is still open starts. */
  private readonly open: number[] = [];
  private at = 0;

  constructor(private readonly pgn: string) {
    this.found = { pgn, tags: [], words: [], places: [], comments: [], result: undefined };
  }

  run(): Scanned {
    while (this.at < this.pgn.length) {
      const code = this.pgn.charCodeAt(this.at);
      if (code === 32 || code === 10 || ((code < 32 || code > 127) && SPACE.test(this.pgn.charAt(this.at))))
        this.at++;
      else this.takeToken();
    }
    if (this.open.length > 0) throw refusalAt(this.pgn, this.open[0] ?? 0, "this variation is never closed");
    return this.found;
  }

  private takeToken(): void {
    const { pgn, found, open, at: start } = this;
    const first = pgn.charAt(start);
    if (first === "{") {
      this.at = pgn.indexOf("}", start) + 1;
      if (this.at === 0) throw refusalAt(pgn, start, "this comment is never closed");
      this.addComment(pgn.slice(start + 1, this.at - 1));
    } else if (first === ";" || (first === "%" && "\n\ufeff".includes(pgn.charAt(start - 1)))) {
      this.skip(REST_OF_LINE);
      if (first === ";") this.addComment(pgn.slice(start + 1, this.at));
    } else if (found.result !== undefined || (first === "[" && found.words.length > 0)) {
      throw refusalAt(pgn, start, SECOND_GAME);
    } else if (first === "[") {
      this.takeTag();
    } else if (first === "(" && found.words.length > 0) {
      open.push(this.at++);
    } else if (first === ")" && open.pop() !== undefined) {
      this.at++;
    } else {
      this.takeWord(first);
    }
  }

  private takeWord(first: string): void {
    const { pgn, found, at: start } = this;
    const isInMainLine = this.open.length === 0;
    // Most words are moves, and start with a letter.
    const isPlain = first >= "A" && first <= "z" && pgn[start + 1] !== ".";
    if (!isPlain && this.skip(IGNORED)) return;
    if (!isPlain && this.skip(RESULT)) {
      if (isInMainLine) found.result = pgn.slice(start, this.at);
    } else if (!this.skip(WORD)) {
      throw refusalAt(pgn, start, `unexpected ${JSON.stringify(first)}`);
    } else if (isInMainLine) {
      found.words.push(pgn.slice(start, this.at));
      found.places.push(start);
    }
  }

  private takeTag(): void {
    const at = this.at;
    TAG.lastIndex = UNESCAPED_TAG.lastIndex = at;
    const escaped = TAG.exec(this.pgn);
    const [whole, name = "", value = ""] = escaped ?? UNESCAPED_TAG.exec(this.pgn) ?? [];
    if (!whole) throw refusalAt(this.pgn, at, 'a tag is written as [Name "value"]');
    if (name === "Event" && this.found.tags.some((tag) => tag.name === name)) {
      throw refusalAt(this.pgn, at, SECOND_GAME);
    }
    this.found.tags.push({
      name,
      value: escaped && value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value,
      at,
    });
    this.at += whole.length;
  }

  private addComment(text: string): void {
    if (this.open.length > 0) return;
    this.found.comments.push({ ply: this.found.words.length, text });
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const isThere = pattern.test(this.pgn);
    if (isThere) this.at = pattern.lastIndex;
    return isThere;
  }
}

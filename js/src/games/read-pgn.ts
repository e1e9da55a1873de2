import { checkText } from "../arguments.js";
import type { Part, PgnFault, PgnGame, PgnMove, PgnWarning, ReadPgnOptions } from "./pgn-types.js";
import { ask } from "./rules.js";
import { newTicket, Slots } from "./slots.js";

type FlatGame = Omit<PgnGame, "comments" | "moves"> & { parts: Part[] };

/** Each holds a copy of its text. */
const slots = /* @__PURE__ */ new Slots(8);

/**
 * The games of a text, one at a time, with their variations, comments and glyphs.
 *
 * @throws A `PgnFault` at the first faulty game, unless `onFault` is given.
 */
export function* readPgn(
  pgn: string | Uint8Array,
  { onFault, encoding = "", definitions = "" }: ReadPgnOptions = {},
): Generator<PgnGame, void, undefined> {
  const texts = [
    pgn instanceof Uint8Array ? pgn : checkText(pgn, "PGN that is no Uint8Array"),
    checkText(encoding, "an encoding"),
    checkText(definitions, "definitions"),
  ];
  const ticket = newTicket();
  try {
    for (let done = 0; ; done++) {
      const slot = slots.find(ticket, (empty) => ask("open_reader", texts, empty, done));
      const next = ask<FlatGame | { fault: PgnWarning } | null>("next_game", [], slot);
      if (next === null) return;
      if (!("fault" in next)) yield nest(next);
      else if (onFault) onFault(faultOf(next.fault, done + 1));
      else throw faultOf(next.fault, done + 1);
    }
  } finally {
    const slot = slots.release(ticket);
    if (slot !== undefined) ask("close_reader", [], slot);
  }
}

function faultOf(found: PgnWarning, game: number): PgnFault {
  const message = `game ${game}, line ${found.line}, column ${found.column}: ${found.reason}`;
  return Object.assign(new Error(message), found, { game });
}

function nest({ game, start, tags, warnings, parts }: FlatGame): PgnGame {
  const nested: PgnGame = { game, start, tags, comments: [], moves: [], warnings };
  const suspended: PgnMove[][] = [];
  let line = nested.moves;
  let commentsBefore: string[] = [];
  for (const part of parts) {
    const last = line.at(-1);
    switch (part[0]) {
      case "move": {
        const [, san, uci = "", fen = ""] = part;
        line.push({ san, uci, fen, nags: [], commentsBefore, comments: [], variations: [] });
        commentsBefore = [];
        break;
      }
      case "comment":
        (last?.comments ?? (suspended.length > 0 ? commentsBefore : nested.comments)).push(part[1]);
        break;
      case "nag":
        last?.nags.push(part[1]);
        break;
      case "open":
        suspended.push(line);
        line = [];
        last?.variations.push(line);
        break;
      case "close":
        line = suspended.pop() ?? line;
    }
  }
  return nested;
}

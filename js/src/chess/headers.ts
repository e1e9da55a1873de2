/** The tags that every game has, with the values that stand for "unknown". */
export const SEVEN_TAG_ROSTER: Record<string, string> = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};

/** The supplemental tags of the PGN standard, in the order that they are written in. */
const SUPPLEMENTAL_TAGS = `WhiteTitle BlackTitle WhiteElo BlackElo WhiteUSCF BlackUSCF WhiteNA BlackNA
  WhiteType BlackType EventDate EventSponsor Section Stage Board Opening Variation SubVariation ECO NIC
  Time UTCTime UTCDate TimeControl SetUp FEN Termination Annotator Mode PlyCount`.split(/\s+/);

/** @internal A tag that is not set keeps its place, as `null`. */
export type Headers = Record<string, string | null>;

const BLANK: Headers = Object.fromEntries([
  ...Object.entries(SEVEN_TAG_ROSTER),
  ...SUPPLEMENTAL_TAGS.map((name) => [name, null]),
]);

/** @internal */
export function blankHeaders(): Headers {
  return { ...BLANK };
}

/** @internal With no value, a tag of the roster becomes unknown and any other is unset. */
export function setTag(headers: Headers, name: string, value: string | null | undefined): void {
  const known = value ?? (Object.hasOwn(BLANK, name) ? (BLANK[name] ?? null) : null);
  // Assigning to this one name would change the prototype instead.
  if (name === "__proto__") {
    Object.defineProperty(headers, name, {
      value: known,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else {
    headers[name] = known;
  }
}

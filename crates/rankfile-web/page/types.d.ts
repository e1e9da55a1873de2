// What the routes under /api/ answer. Squares are counted row by row from the top left, and the
// first player is side 0.

interface Piece {
  shape: string;
  name: string;
  letter: string;
  side: number;
}

interface Scene {
  rows: number;
  columns: number;
  ground: "checkered" | "cloth" | "paper";
  names: string[];
  pieces: (Piece | null)[];
  hands: { piece: Piece; count: number }[] | null;
  check: number | null;
  last: number[];
}

interface Move {
  code: string;
  name: string;
  captures: boolean;
  from: number | null;
  to: number | null;
  /** What arrives, in a drop or where two moves have the same squares. */
  piece?: Piece | null;
}

interface View {
  position: string;
  scene: Scene;
  turn: number;
  number: number;
  status: string;
  result: string | null;
  moves: Move[];
  played: { code: string; name: string } | null;
  opening: { eco: string; name: string } | null;
}

interface Rules {
  start: string;
  sides: string[];
  pieces: Piece[];
  is_chess: boolean;
  has_pgn: boolean;
  has_stones: boolean;
  has_any_size: boolean;
}

interface About {
  rules: string[];
  engine: string | null;
  tablebases: boolean;
  signs: (string | null)[];
}

type Part =
  | { kind: "move"; code: string; name: string }
  | { kind: "comment"; text: string }
  | { kind: "glyph"; number: number }
  | { kind: "open" | "close" };

interface Written {
  rules: string;
  start: string;
  tags: [string, string][];
  parts: Part[];
}

interface Read {
  game?: Written;
  diagram?: Scene;
  invalidity?: string | null;
  faults?: string[];
  /** What stands with a diagram. */
  notes?: string[];
  /** How many a list has, of which the first was read. */
  positions?: number;
  has_more?: boolean;
}

interface Named {
  name: string | null;
  rating: number | null;
}

interface Tally {
  white: number;
  draws: number;
  black: number;
  unfinished?: number;
}

interface Sighting {
  id: string;
  winner: string | null;
  white: Named;
  black: Named;
  year: number | null;
  result?: string;
}

interface Report extends Tally {
  moves: (Tally & { uci: string; san: string; averageRating: number | null })[];
  topGames: Sighting[];
  recentGames: Sighting[];
}

interface Listed {
  id: string;
  white: Named;
  black: Named;
  result: string;
  date: string;
  event: string | null;
  eco: string | null;
}

interface Apart {
  file: string;
  game: number;
  white: string | null;
  black: string | null;
  /** It is in the list, but its encoding is in doubt. */
  is_doubt: boolean;
  fault: { line: number; column: number; message: string } | null;
}

interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  score: number;
  performance: number | null;
}

type NamedResults = Results & { name: string };

interface PlayerFigures extends Results {
  names: NamedResults[];
  as_white: Results & { openings: NamedResults[] };
  as_black: Results & { openings: NamedResults[] };
  opponents: NamedResults[];
  years: (Results & { year: number })[];
}

interface Score {
  cp: number | null;
  mate: number | null;
}

interface EngineLine extends Score {
  depth: number | null;
  uci: string;
  san: string;
}

interface Summary {
  accuracy: number | null;
  average_loss: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
}

interface Reviewed {
  review: { white: Summary; black: Summary; moves: (Score & { judgement: string | null; best: string | null })[] };
  chances: number[];
  annotated: Written;
}

interface Mark {
  color: string;
  from: number;
  to: number;
}

/** Where a move starts: on a square, or in a hand. */
type Source = number | Piece;

/** What a board does with the user's input. */
interface Driver {
  canLift(source: Source): boolean;
  /** With no source, where a stone can go. */
  targets(source: Source | null): { to: number; captures: boolean }[];
  move(source: Source, to: number): void;
  /** A press on a square while nothing is chosen. It says whether it has dealt with that. */
  press(square: number): boolean;
  mark?(mark: Mark): void;
  /** A piece was dragged off the board. */
  discard?(square: number): void;
}

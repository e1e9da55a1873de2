// The API of chess.js 1.4. All else is in `games.ts`, so that its programs do not load it.

import * as all from "./chess/index.js";

export * from "./chess/index.js";
// Node reads chess.js as CommonJS, so some programs take all of it as one default export.
export default all;

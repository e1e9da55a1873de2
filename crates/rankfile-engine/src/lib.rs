//! Talks to chess engines: analysis, annotation, puzzles and matches.

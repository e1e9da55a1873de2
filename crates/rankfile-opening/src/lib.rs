//! Chess openings: their names, repertoire trees and Polyglot books.

//! The commands for opening names, books and tablebases.

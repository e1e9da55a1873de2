//! Draws boards, and plots of games, as SVG. Pieces and coordinates are shapes, so they look the
//! same wherever they are opened and need no font.
//!
//! The default feature `png` adds PNG and animated GIF. The feature `pgn` adds pictures of
//! annotated games, and pages of HTML to hand out.
//!
//! ```
//! use rankfile::chess::{Position, Square};
//! use rankfile_draw::Picture;
//!
//! let svg = Picture::chess(&(&Position::default()).into())
//!     .arrow(Square::G1.position(), Square::F3.position())
//!     .title("A first move")
//!     .to_svg();
//! assert!(svg.starts_with("<svg"));
//! ```

#[cfg(feature = "png")]
mod animation;
#[cfg(feature = "pgn")]
mod annotated;
#[doc(hidden)]
pub mod artwork;
mod chart;
mod lettering;
#[cfg(feature = "pgn")]
mod page;
mod picture;
mod pieces;
mod plot;
#[cfg(feature = "png")]
mod png;
mod svg;
mod tokens;

#[cfg(feature = "png")]
pub use animation::write_gif;
pub use chart::Chart;
#[cfg(feature = "pgn")]
pub use page::{Entry, Layout, Page};
pub use picture::{MarkColor, Picture};
pub use plot::{EvalGraph, Judgement};
pub use tokens::{shape_id, shape_svg};

//! Draws boards, and plots of games, as SVG and, with the default feature `png`, as PNG.
//!
//! Pieces and coordinates are shapes, so a picture looks the same wherever it is opened and
//! needs no font.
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

#[doc(hidden)]
pub mod artwork;
mod chart;
mod lettering;
mod picture;
mod pieces;
mod plot;
#[cfg(feature = "png")]
mod png;
mod svg;
mod tokens;

pub use chart::Chart;
pub use picture::Picture;
pub use plot::{Plot, Slip};

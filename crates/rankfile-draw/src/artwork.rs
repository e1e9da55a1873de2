//! The pieces and letters on their own, for the Python package, whose pictures have another
//! layout. This is not part of the API.

use rankfile::chess::{Color, Piece};

use crate::svg::INK;
use crate::{lettering, pieces};

/// A piece as an SVG group that fills a square of 100, with an id such as `white-knight`.
///
/// ```
/// let knight = rankfile_draw::artwork::piece("N".parse()?);
/// assert!(knight.starts_with(r#"<g id="white-knight""#));
/// # Ok::<(), rankfile::chess::NameError>(())
/// ```
pub fn piece(piece: Piece) -> String {
    let (color, role, shape) = (piece.color(), piece.role().name(), pieces::shape(piece.role()));
    let (fill, detail) =
        if color == Color::White { ("#ffffff", INK) } else { ("#33302d", "#e9e4da") };
    let bodies: String = shape.bodies.iter().map(|body| format!(r#"<path d="{body}"/>"#)).collect();
    format!(
        r#"<g id="{color}-{role}" fill="{fill}" stroke="{INK}" stroke-width="3.2" stroke-linejoin="round" stroke-linecap="round">{bodies}<path fill="none" stroke="{detail}" stroke-width="2.8" d="{}"/></g>"#,
        shape.details
    )
}

/// The SVG path data of a digit or a small letter, to be stroked, about 10 wide and 16 high.
///
/// ```
/// assert!(rankfile_draw::artwork::letter('a').is_some());
/// assert!(rankfile_draw::artwork::letter('?').is_none());
/// ```
pub fn letter(character: char) -> Option<&'static str> {
    matches!(character, '0'..='9' | 'a'..='z').then(|| lettering::strokes(character))
}

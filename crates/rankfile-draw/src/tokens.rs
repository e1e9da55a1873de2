//! The shape of any piece or stone, by an id such as `white-knight`, `black-promoted-P` or `cross`.

use rankfile::any::{AnyPiece, Look};
use rankfile::chess::{Color, Piece};
use rankfile::game::Player;

use crate::svg::{INK, PAPER};
use crate::{artwork, lettering};

/// The id of a piece's shape. It has only letters and hyphens.
///
/// ```
/// let knight: rankfile::chess::Piece = "n".parse()?;
/// assert_eq!(rankfile_draw::shape_id(&knight.into()), "black-knight");
/// assert!(rankfile_draw::shape_svg("black-knight").unwrap().starts_with("<svg"));
/// # Ok::<(), rankfile::chess::NameError>(())
/// ```
#[doc(hidden)]
pub fn shape_id(piece: &AnyPiece) -> String {
    let pick = |first, second| if piece.owner == Player::First { first } else { second };
    match piece.look {
        Look::Chess(usual) => format!("{}-{}", usual.color(), usual.role().name()),
        Look::Disc => pick("black-disc", "white-disc").into(),
        Look::Mark => pick("cross", "nought").into(),
        _ => {
            let letter = piece.letter.to_ascii_uppercase().replace('+', "promoted-");
            format!("{}-{letter}", pick("white", "black"))
        }
    }
}

/// The shape with this [id](shape_id) alone, as an SVG document.
#[doc(hidden)]
pub fn shape_svg(id: &str) -> Option<String> {
    let start = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">"#;
    Some(format!("{start}{}</svg>", group(id)?))
}

/// The SVG group with this id, which fills a square of 100.
pub(crate) fn group(id: &str) -> Option<String> {
    let drawing = match id {
        "cross" => stone(Look::Mark, Player::First, 50.0, 50.0),
        "nought" => stone(Look::Mark, Player::Second, 50.0, 50.0),
        "black-disc" => stone(Look::Disc, Player::First, 50.0, 50.0),
        "white-disc" => stone(Look::Disc, Player::Second, 50.0, 50.0),
        _ => {
            let (color, kind) = id.split_once('-')?;
            let color = Color::ALL.into_iter().find(|it| it.to_string() == color)?;
            let mut roles = rankfile::chess::Role::ALL.into_iter();
            if let Some(role) = roles.find(|role| role.name() == kind) {
                return Some(artwork::piece(Piece::new(color, role)));
            }
            let letter = kind.strip_prefix("promoted-");
            let capital = letter.unwrap_or(kind).parse().ok().filter(char::is_ascii_uppercase)?;
            lettered(color, capital, letter.is_some())
        }
    };
    Some(format!(r#"<g id="{id}">{drawing}</g>"#))
}

/// A disc, a cross or a nought around a point.
pub(crate) fn stone(look: Look, owner: Player, x: f64, y: f64) -> String {
    match (look, owner) {
        (Look::Disc, _) => {
            let fill = if owner == Player::First { INK } else { PAPER };
            format!(
                r#"<circle cx="{x}" cy="{y}" r="39" fill="{fill}" stroke="{INK}" stroke-width="3"/>"#
            )
        }
        (_, Player::First) => format!(
            r##"<path d="M{x} {y}m-26 -26l52 52m0 -52l-52 52" stroke="#1d4f86" stroke-width="12" stroke-linecap="round"/>"##
        ),
        (_, Player::Second) => format!(
            r##"<circle cx="{x}" cy="{y}" r="28" fill="none" stroke="#b8352a" stroke-width="12"/>"##
        ),
    }
}

/// A piece that chess does not have is a disc with its letter.
fn lettered(color: Color, letter: char, is_promoted: bool) -> String {
    let (fill, ink) = match (color, is_promoted) {
        (Color::White, false) => ("#ffffff", INK),
        (Color::Black, false) => ("#33302d", "#e9e4da"),
        (Color::White, true) => ("#ffffff", "#c81e14"),
        (Color::Black, true) => ("#33302d", "#ff9484"),
    };
    // A promoted piece is told apart without colour too, by the `+` that its FEN has.
    let (left, plus) = if is_promoted { (-1.0, "M-9 8H-3M-6 5V11") } else { (-5.0, "") };
    format!(
        r#"<circle cx="50" cy="50" r="38" fill="{fill}" stroke="{INK}" stroke-width="3.2"/><path transform="translate(50 50) scale(2.4) translate({left} -8)" fill="none" stroke="{ink}" stroke-width="2.3" stroke-linecap="round" stroke-linejoin="round" d="{}{plus}"/>"#,
        lettering::strokes(letter)
    )
}

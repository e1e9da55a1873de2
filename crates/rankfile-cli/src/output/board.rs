//! A board as text.
use crate::games::Scene;
pub fn draw(scene: &Scene, is_ascii: bool, is_flipped: bool) -> String {
    scene.board.diagram().labels(true).symbols(!is_ascii).flipped(is_flipped).to_string()
}

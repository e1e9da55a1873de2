//! Plots of games.

use rankfile_draw::{EvalGraph, Judgement};
use resvg::usvg::{Options, Resolvers, Tree};

#[test]
fn any_caption_and_any_points_give_a_sound_document() {
    let points = [(f64::NAN, None), (100.0, None), (-5.0, Some(Judgement::Blunder))];
    let plot = EvalGraph::new().game("</title><script>&\0é", u64::MAX, points).game("", 0, []);
    let svg = plot.to_svg();
    assert!(!svg.contains("<script") && svg.contains("L0.0 98.0L440.0 0.0L880.0 196.0V"));
    let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default()).unwrap();
    assert_eq!((tree.size().width(), tree.size().height()), (960.0, 570.0));
}

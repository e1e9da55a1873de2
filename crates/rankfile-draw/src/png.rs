use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

pub(crate) fn render(svg: &str, pixels: u32) -> Vec<u8> {
    rasterize(svg, pixels).encode_png().expect("encoding to memory cannot fail")
}

/// Renders one of our own documents, so that its longer side has `pixels`.
pub(crate) fn rasterize(svg: &str, pixels: u32) -> Pixmap {
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default())
        .expect("our own SVG is well-formed");
    let (width, height) = (tree.size().width(), tree.size().height());
    let fit = |side: f32| (side * pixels as f32 / width.max(height)).round().max(1.0);
    let mut pixmap =
        Pixmap::new(fit(width) as u32, fit(height) as u32).expect("the size is within the limits");
    resvg::render(
        &tree,
        Transform::from_scale(fit(width) / width, fit(height) / height),
        &mut pixmap.as_mut(),
    );
    pixmap
}

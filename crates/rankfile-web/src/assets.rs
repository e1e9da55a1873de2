//! The files of the page, which are inside the binary.

use axum::extract::Path;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};

use crate::refusal::{Refusal, Result};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "address.js",
    "api.js",
    "arrangement.js",
    "arrows.js",
    "board-input.js",
    "board.css",
    "board.js",
    "dom.js",
    "drafts.js",
    "explorer.js",
    "files.js",
    "filters.js",
    "free-board.js",
    "games.js",
    "index.html",
    "live-engine.js",
    "main.js",
    "notation.js",
    "opponent.js",
    "player.js",
    "playing.js",
    "review.js",
    "setup.js",
    "study.js",
    "style.css",
    "tabs.js",
    "tree.js",
    "widgets.js",
];

pub(crate) async fn file(uri: Uri) -> Result<Response> {
    let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty());
    let found = FILES.iter().find(|(known, _)| *known == name.unwrap_or("index.html"));
    let &(name, text) =
        found.ok_or_else(|| Refusal::missing("there is nothing at this address"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

pub(crate) async fn shape(Path(id): Path<String>) -> Result<Response> {
    let svg =
        rankfile_draw::shape_svg(&id).ok_or_else(|| Refusal::missing("no piece has this id"))?;
    let headers =
        [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=3600")];
    Ok((headers, svg).into_response())
}

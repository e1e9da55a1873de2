//! The routes under `/api/`. Each is a plain function from a request to JSON, which runs on a
//! thread that may block. Only `/api/explorer` is for other programs; the rest serve the page.

mod engine;
mod explorer;
mod filters;
mod games;
mod position;
mod setup;
mod text;
mod transcript;

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::extract::{DefaultBodyLimit, Query, State as Shared};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;

use self::filters::Parameters;
use crate::refusal::{Refusal, Result};
use crate::state::State;

const LARGEST_REQUEST: usize = 8 << 20;
const LARGEST_FILE: usize = 256 << 20;

type Route = MethodRouter<Arc<State>>;

pub(crate) fn routes() -> Router<Arc<State>> {
    Router::new()
        .route("/about", by_query(setup::about))
        .route("/rules", by_query(setup::rules))
        .route("/free-board", by_json(setup::free_board))
        .route("/position", by_json(position::describe))
        .route("/computer", by_json(position::computer))
        .route("/tablebase", by_json(position::tablebase))
        .route("/read", by_json(text::read))
        .route("/write", by_json(text::write))
        .route("/explorer", by_query(explorer::explore))
        // Lichess's clients add one of these to the address that they are given.
        .route("/explorer/masters", by_query(explorer::explore))
        .route("/explorer/lichess", by_query(explorer::explore))
        .route("/explorer/player", by_query(explorer::explore))
        .route("/library", by_query(games::library))
        .route("/games", by_query(games::list))
        .route("/game", by_query(games::game))
        .route("/player", by_query(games::player))
        .route("/analysis", streamed(engine::analyse))
        .route("/review", streamed(engine::review))
        .route("/file", post(upload).layer(DefaultBodyLimit::max(LARGEST_FILE)))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
}

async fn blocking(work: impl FnOnce() -> Result<Value> + Send + 'static) -> Result<Json<Value>> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::failed)?.map(Json)
}

fn by_query(answer: fn(&State, Parameters) -> Result<Value>) -> Route {
    get(move |Shared(state): Shared<Arc<State>>, Query(pairs)| {
        blocking(move || answer(&state, Parameters::new(pairs)))
    })
}

fn body<T>(json: Result<Json<T>, JsonRejection>) -> Result<T> {
    json.map(|Json(request)| request).map_err(|error| Refusal(error.status(), error.body_text()))
}

fn by_json<T: DeserializeOwned + Send + 'static>(answer: fn(&State, T) -> Result<Value>) -> Route {
    post(move |Shared(state): Shared<Arc<State>>, json| {
        blocking(move || answer(&state, body(json)?))
    })
}

async fn upload(
    Shared(state): Shared<Arc<State>>,
    Query(pairs): Query<Vec<(String, String)>>,
    bytes: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>> {
    let bytes = bytes.map_err(|error| {
        let most = LARGEST_FILE >> 20;
        Refusal(
            error.status(),
            format!("the page takes {most} MB; give a larger file to `rankfile serve`"),
        )
    })?;
    blocking(move || games::open_file(&state, Parameters::new(pairs), &bytes)).await
}

/// The lines of JSON that a long answer is sent as.
struct Lines(mpsc::Sender<std::io::Result<String>>);

impl Lines {
    /// A line is dropped if many before it are still unread, so that no reader can hold the
    /// engine up. There is always room for the last one.
    fn send_progress(&self, line: &Value) {
        if self.0.capacity() > 1 {
            self.send(line);
        }
    }

    fn send(&self, line: &Value) {
        self.0.try_send(Ok(format!("{line}\n"))).ok();
    }

    fn is_wanted(&self) -> bool {
        !self.0.is_closed()
    }
}

/// `answer` sends its progress, and returns the last line.
fn streamed<T: DeserializeOwned + Send + 'static>(
    answer: fn(&State, T, &Lines) -> Result<Value>,
) -> Route {
    post(move |Shared(state): Shared<Arc<State>>, json| async move {
        let (request, (sender, receiver)) = (body(json)?, mpsc::channel(64));
        tokio::task::spawn_blocking(move || {
            let lines = Lines(sender);
            let last = answer(&state, request, &lines);
            lines.send(&last.unwrap_or_else(|refusal| json!({"error": refusal.1})));
        });
        let lines = Body::from_stream(ReceiverStream::new(receiver));
        Result::<Response>::Ok(
            ([(header::CONTENT_TYPE, "application/x-ndjson")], lines).into_response(),
        )
    })
}

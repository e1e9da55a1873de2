//! Why a request gets no answer.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// It is sent as `{"error": "…"}`.
#[derive(Debug)]
pub(crate) struct Refusal(pub(crate) StatusCode, pub(crate) String);

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    /// The request is at fault.
    pub(crate) fn bad(cause: impl Display) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub(crate) fn missing(cause: impl Display) -> Self {
        Self(StatusCode::NOT_FOUND, cause.to_string())
    }

    /// The database, the engine or the tables are at fault.
    pub(crate) fn failed(cause: impl Display) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }
}

impl From<rankfile::any::GameError> for Refusal {
    fn from(error: rankfile::any::GameError) -> Self {
        Self::bad(error)
    }
}

impl From<rankfile_db::Error> for Refusal {
    fn from(error: rankfile_db::Error) -> Self {
        Self::failed(error)
    }
}

impl From<rankfile_engine::Error> for Refusal {
    fn from(error: rankfile_engine::Error) -> Self {
        match error.kind() {
            rankfile_engine::ErrorKind::Unsupported => Self::bad(error),
            _ => Self::failed(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"error": self.1}))).into_response()
    }
}

//! What stands before every route: who may ask, for how long, and what a browser may do with the
//! answer.

use std::net::IpAddr;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

/// From a request's headers until its answer starts.
const PATIENCE: Duration = Duration::from_secs(120);

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

pub(crate) async fn guard(State(own): State<IpAddr>, request: Request, next: Next) -> Response {
    let mut response = match foreign_header(request.headers(), own) {
        Some(name) => Refusal(StatusCode::FORBIDDEN, format!("the request's {name} is foreign"))
            .into_response(),
        None => tokio::time::timeout(PATIENCE, next.run(request)).await.unwrap_or_else(|_| {
            let message = format!("the request took more than {} seconds", PATIENCE.as_secs());
            Refusal(StatusCode::REQUEST_TIMEOUT, message).into_response()
        }),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Another site can point a name of its own at this machine, but cannot have an IP address or
/// `localhost` as its name. So only those are ours.
fn foreign_header(headers: &HeaderMap, own: IpAddr) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST.as_str()).unwrap_or_default();
    let is_own = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        let is_own_address = |it: IpAddr| it.is_loopback() || it == own || own.is_unspecified();
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(is_own_address)
    });
    if !is_own || host.contains('@') {
        return Some("Host");
    }
    if text(header::ORIGIN.as_str()).is_some_and(|it| it.strip_prefix("http://") != Some(host)) {
        return Some("Origin");
    }
    // An image or a script on another site is fetched with no Origin. A link may lead here.
    let is_from_elsewhere = matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"));
    (is_from_elsewhere && text("sec-fetch-dest") != Some("document")).then_some("Sec-Fetch-Site")
}

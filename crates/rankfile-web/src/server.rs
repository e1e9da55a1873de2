//! Sets the server up and runs it.

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::routing::get;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rankfile::fairy::Definitions;
use rankfile_engine::{Launch, Limit};
use rankfile_syzygy::Tablebases;

use crate::state::{Recent, SharedEngine, State};
use crate::{Library, api, assets, guard};

const REVIEW_DEPTH: u32 = 14;
/// So many requests are worked on at a time. The others wait.
const WORKERS: usize = 16;
/// How long a connection may take to send a request's headers.
const HEADER_PATIENCE: Duration = Duration::from_secs(20);

/// The page and its routes.
#[derive(Debug)]
#[must_use]
pub struct Server(State);

impl Server {
    /// A server for these games, with no engine.
    pub fn new(library: Library) -> Self {
        Self(State {
            library: library.into(),
            dropped: Recent::new(),
            explorers: Recent::new(),
            definitions: None,
            tablebases: None,
            engine: None,
        })
    }

    /// Offers these games too.
    pub fn definitions(self, definitions: &'static Definitions) -> Self {
        Self(State { definitions: Some(definitions), ..self.0 })
    }

    /// Looks endings up in these tables.
    pub fn tablebases(self, tablebases: Option<Arc<Tablebases>>) -> Self {
        Self(State { tablebases, ..self.0 })
    }

    /// Starts the engine. It reviews each position of a game within `review_limit`, or else to
    /// depth 14.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn start_engine(
        &mut self,
        launch: &Launch,
        review_limit: Option<Limit>,
    ) -> rankfile_engine::Result<()> {
        let engine = launch.start()?;
        self.0.engine = Some(SharedEngine {
            launch: launch.clone(),
            name: engine.name().into(),
            review_limit: review_limit.unwrap_or(Limit::new().depth(REVIEW_DEPTH)),
            running: Mutex::new(engine),
            claims: 0.into(),
            reviewing: Mutex::new(()),
        });
        Ok(())
    }

    /// Answers requests for as long as the process lives.
    ///
    /// # Errors
    ///
    /// If the listener cannot be used.
    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        let app = Router::new()
            .nest("/api", api::routes())
            .route("/shapes/{id}", get(assets::shape))
            .fallback(get(assets::file))
            .layer(middleware::from_fn_with_state(listener.local_addr()?.ip(), guard::guard))
            .with_state(Arc::new(self.0));
        listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(WORKERS).build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    // There are too many connections, until some have ended.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                };
                // The engine's lines are small, and should not wait for more.
                stream.set_nodelay(true).ok();
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new()).header_read_timeout(HEADER_PATIENCE);
                let service = TowerToHyperService::new(app.clone());
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

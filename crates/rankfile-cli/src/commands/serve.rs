use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, TcpListener};

use anyhow::{Context, Result};
use rankfile_web::{Library, Server};

use crate::Soundness;
use crate::commands::engines::{EngineArgs, SearchArgs};
use crate::input::collection::CollectionArgs;
use crate::input::definitions;
use crate::output::{Output, report};

/// Drafts are kept by the browser under the page's address, so that is the same each time.
const USUAL_PORT: u16 = 8064;

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("files", |arg| arg.required(false)),
    mut_arg("depth", |arg| arg.help("Review each position so many halfmoves deep [default: 14]")),
)]
pub struct Args {
    #[command(flatten)]
    collection: CollectionArgs,

    /// The port; 0 is any free one [default: 8064, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Listen on this IP address, such as 0.0.0.0; all who reach it can read the games and use the engine
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// Do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    search: SearchArgs,
}

const EXAMPLES: &str = "\
The first line of output is the page's address. Ctrl-C ends the server.

Examples:
  rankfile serve
  rankfile serve my.rfdb
  rankfile serve club/*.pgn --engine stockfish --tablebases syzygy";

pub fn run(args: &Args, threads: usize) -> Result<Soundness> {
    let bind = |port| TcpListener::bind((args.host, port));
    let listener = args.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    let listener = listener.with_context(|| {
        format!("cannot listen on {}, port {}", args.host, args.port.unwrap_or(USUAL_PORT))
    })?;

    let (inputs, options) = (args.collection.to_read_once()?, args.collection.options()?);
    let progress = inputs.progress();
    let library = Library::read(inputs.each(&progress), options, threads, report::game_fault)?;
    drop(progress);
    let mut server = Server::new(library).tablebases(args.search.open_tablebases()?);
    if let Some(file) = definitions::loaded() {
        server = server.definitions(&file.definitions);
    }
    // Only an engine that was asked for has to be there.
    let launch = args.engine.launch().map(|launch| launch.tablebases(&args.search.tablebases));
    match launch.and_then(|launch| server.start_engine(&launch, args.search.limit())) {
        Err(error) if args.engine.engine.is_some() => {
            return crate::commands::engines::failure(error);
        }
        Err(error) => report::note(format_args!("The page has no engine: {error}")),
        Ok(()) => {}
    }

    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let (url, mut out) = (format!("http://{address}/"), Output::stdout());
    writeln!(out, "{url}")?;
    out.finish()?;
    if !args.no_open && open::that_detached(&url).is_err() {
        report::note("No browser could be started; open the address in one.");
    }
    server.run(listener).context("the server has failed")?;
    Ok(Soundness::Sound)
}

use crate::Soundness;
use crate::input::positions::PositionArgs;
use crate::output::{Output, board};
use anyhow::Result;
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Letters instead of Unicode symbols
    #[arg(long)]
    ascii: bool,
    /// Turn the board round
    #[arg(long)]
    flip: bool,
}

pub fn run(args: &Args) -> Result<Soundness> {
    let mut out = Output::stdout();
    let soundness = args.position.for_each(|subject| {
        Ok(writeln!(out, "{}", board::draw(&subject.scene(), args.ascii, args.flip))?)
    })?;
    out.finish()?;
    Ok(soundness)
}

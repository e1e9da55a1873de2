//! A game server's move check. It reads what two players send, a line each, and answers each line.
//!
//!     printf 'white e4\nwhite d4\nblack e4\n' | cargo run --bin referee -- crazyhouse

use std::error::Error;
use std::io;

use rankfile::chess::variant::{Variant, VariantPosition};
use rankfile::chess::{Color, History};

/// Plays a request such as `white e2e4`, and returns what both players are to be told.
fn judge(game: &mut History<VariantPosition>, request: &str) -> Result<String, Box<dyn Error>> {
    let (player, text) = request.trim().split_once(' ').ok_or("send a colour and a move")?;
    // A history allows play after an automatic draw, as old scoresheets need. A server does not.
    if let Some(outcome) = game.outcome() {
        return Err(format!("the game is over: {outcome}").into());
    }
    let position = *game.position();
    if player.parse::<Color>()? != position.turn() {
        return Err(format!("it is {}'s turn", position.turn()).into());
    }
    let chosen = position.parse_san(text)?;
    game.play(chosen)?;

    let outcome = game.outcome().map(|outcome| format!("; {outcome}"));
    let claims = game.claimable_draws().into_iter().map(|claim| format!("; may claim {claim}"));
    let news: String = outcome.into_iter().chain(claims).collect();
    Ok(format!("{} {}{news}", position.san(chosen), game.position()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let variant = std::env::args().nth(1).map_or(Ok(Variant::Chess), |name| name.parse())?;
    let mut game = History::new(VariantPosition::start(variant));
    for request in io::stdin().lines() {
        match judge(&mut game, &request?) {
            Ok(news) => println!("ok {news}"),
            Err(refusal) => println!("refused: {refusal}"),
        }
    }
    Ok(())
}

#[test]
fn moves_are_refused_with_their_reason_until_the_game_ends() {
    let mut game = History::default();
    let mut answer = |request| judge(&mut game, request).unwrap_or_else(|error| error.to_string());
    assert_eq!(answer("black e5"), "it is white's turn");
    assert!(answer("white Bc4").contains("blocked by the pawn on e2"));
    for request in ["white f2f3", "black e5", "white g4"] {
        answer(request);
    }
    assert!(answer("black d8h4").ends_with("; Black won by checkmate"));
    assert!(answer("white a3").starts_with("the game is over"));
}

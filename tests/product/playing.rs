//! `penult play`

use std::fs::File;

use serde_json::json;

use crate::support::{Run, Sandbox};

fn play(sandbox: &Sandbox, arguments: &str, typed: &str) -> Run {
    sandbox.write("typed", typed);
    let mut command = sandbox.command(&format!("play {arguments}"));
    Run::of(command.stdin(File::open(sandbox.path("typed")).unwrap()))
}

#[test]
fn a_certificate_takes_the_winning_side_and_wins() {
    let every_site =
        itertools::iproduct!('a'..='e', 1..=5).map(|(col, row)| format!("{col}{row}\r\n"));
    let typed: String = every_site.collect();
    for name in ["tak-5x5-strategy", "tak-5x5-mirror"] {
        let sandbox = Sandbox::with_certificate(&format!("instances/winners/{name}"));
        let game = play(&sandbox, "c", &typed).exits(0).prints("you are the second player");
        let game = game.prints("from the certificate's strategy").prints("The program wins.");
        assert!(!game.stdout.contains("guess") && !game.stdout.contains("search"));
    }
}

#[test]
fn with_two_colours_a_game_and_a_grid_name_the_colours() {
    let sandbox = Sandbox::new();
    sandbox.run("solve hex 2 --play partisan --out c").exits(0);
    play(&sandbox, "c", "").exits(0).prints("you are O. The certificate proves that X wins.");
    play(&sandbox, "tic-tac-toe X../.../...", "").exits(0).prints("you are O.");
    sandbox.run("table c --grid winner").exits(0).prints("2  X\n").prints("X is to move.");
}

#[test]
fn undo_takes_back_a_move_and_its_answer() {
    let typed = "undo\nb2\nUNDO\nz9\na1\nhint\nquit\nc3\n";
    let game = play(&Sandbox::new(), "tic-tac-toe --think 1h --json", typed).exits(0);
    let result = game.json();
    // Only the centre holds the draw against a corner.
    assert_eq!((&result["moves"], &result["winner"]), (&json!(["a1", "b2"]), &json!(null)));
    for text in ["no move yet", "\"z9\" is not a site", "Try ", "which draws with best play"] {
        assert!(game.stderr.contains(text), "{text}: {}", game.stderr);
    }
}

#[test]
fn the_user_can_win_and_in_misere_play_lose_by_the_same_move() {
    let sandbox = Sandbox::new();
    play(&sandbox, "tak '##./.../...'", "c3\n").exits(0).prints("You win.");
    play(&sandbox, "tak '##./.../...' --play misere", "c3\n").exits(0).prints("The program wins.");
}

#[test]
fn a_move_without_a_finished_search_is_called_a_guess() {
    play(&Sandbox::new(), "gomoku --side second --think 0s", "")
        .exits(0)
        .prints("plays h8, which is only a guess");
}

#[test]
fn only_a_proved_strategy_is_played() {
    play(&Sandbox::with_certificate("instances/tak-4x4"), "c", "").is_refused("holds no strategy");
    let sandbox = Sandbox::with_certificate("instances/winners/tak-3x4-strategy");
    sandbox.edit_json("c/certificate.json", |json| json["claim"]["winner"] = "first".into());
    play(&sandbox, "c", "").is_refused("is not proved");
    play(&sandbox, "tak '###/.../...'", "").is_refused("the game is over");
}

#[test]
fn a_site_with_the_name_of_a_command_is_played() {
    let (sandbox, names) =
        (Sandbox::new(), ["hint", "undo", "quit", "exit", "help", "?", ":quit", "a,b", "1."]);
    sandbox.write("g.json", json!({"sites": names, "sets": [names]}).to_string());
    for name in names {
        let typed = format!("{name}\n:undo\n:hint\n{name}\n::quit\n:undo\n");
        let game = play(&sandbox, "g.json --json", &typed).exits(0);
        assert_eq!(game.json()["moves"][0], name);
        assert!(
            game.stderr.contains("one of: :hint, :undo, ::quit.") && game.stderr.contains("Try ")
        );
        assert!(!game.stderr.contains("That is no move"), "{}", game.stderr);
    }
}

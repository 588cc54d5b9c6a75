//! The commands that the other tests of games leave out: pictures, tables, outside solvers and jobs.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::json;

use crate::support::Sandbox;

const GAMES: [&str; 5] =
    ["hex 4", "tak 4 --play misere", "connect4 4", "hex 3x4 --play partisan", "g.toml"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g.toml", "name = \"Bow tie é\"\nsites = [\"u\", \"v\", \"w\", \"x\", \"é\"]\nsets = [[\"u\", \"v\", \"w\"], [\"w\", \"x\", \"é\"]]");
    sandbox
}

#[test]
fn jobs_give_what_one_run_gives() {
    for game in GAMES {
        let sandbox = sandbox();
        for (command, split, field) in [
            ("prove", "", "feasible"),
            ("solve --winner-only", "--winner-only --cubes 9", "winner"),
        ] {
            let expected =
                sandbox.run(&format!("{command} {game} --json")).exits(0).json()[field].take();
            sandbox.run(&format!("split {game} {split} --out {field}")).exits(0);
            let round = |_| {
                sandbox.run(&format!("work {field} --memory 10MB")).exits(0);
                Some(sandbox.run(&format!("merge {field} --json")))
                    .filter(|run| run.code == Some(0))
            };
            assert_eq!((0..40).find_map(round).unwrap().json()[field], expected, "{game}");
        }
    }
}

#[test]
fn an_exported_formula_takes_back_a_model_and_a_proof() {
    for game in GAMES {
        let sandbox = sandbox();
        let least = sandbox.run(&format!("prove {game} --json")).exits(0).numbers("feasible")[0];
        for (tokens, option) in
            [(format!("..{}", least - 1), "--proof"), (least.to_string(), "--model")]
        {
            sandbox.run(&format!("export {game} --tokens {tokens} -o f.cnf")).exits(0);
            let (mut proof, mut solver) = (Vec::new(), varisat::Solver::new());
            solver.write_proof(&mut proof, varisat::ProofFormat::Drat);
            solver.add_dimacs_cnf(sandbox.read("f.cnf").as_bytes()).unwrap();
            let model = solver
                .solve()
                .unwrap()
                .then(|| solver.model().unwrap().iter().map(|lit| lit.to_dimacs()).join(" "));
            solver.close_proof().unwrap();
            drop(solver);
            sandbox.write(
                "answer",
                model.map_or(proof, |model| format!("s SATISFIABLE\nv {model} 0\n").into()),
            );
            sandbox.run(&format!("import f.cnf {option} answer --out c")).exits(0);
        }
        assert_eq!(sandbox.run("verify c --json").exits(0).json()["min"], least, "{game}");
    }
}

#[test]
fn what_a_command_prints_reads_back_as_its_position() {
    for board in GAMES {
        let (sandbox, words) = (sandbox(), board.split(' ').collect_vec());
        let game = words
            .iter()
            .enumerate()
            .filter(|(index, _)| *index != 1)
            .map(|(_, word)| word)
            .join(" ");
        let report = sandbox.run(&format!("prove {board} --out c --json")).exits(0).json();
        let penult = report["witnesses"][report["min"].to_string()].as_str().unwrap();
        let on_it = |command: &str| format!("{command} {game} '{penult}'");
        for command in [
            format!("prove {board} --out c"),
            on_it("check"),
            on_it("draw"),
            on_it("solve"),
            on_it("draw --format svg"),
            on_it("check --json"),
        ] {
            sandbox.write("printed", sandbox.run(&command).exits(0).stdout);
            assert_eq!(
                sandbox.run(&format!("check {game} printed --json")).exits(0).json()["position"],
                penult,
                "{command}"
            );
        }
    }
}

#[test]
fn hex_is_drawn_in_hexagons() {
    let sandbox = Sandbox::new();
    let svg = sandbox.run("draw hex '#../.#./...' --format svg").exits(0).stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let corners = svg
        .descendants()
        .filter(|node| node.has_tag_name("polygon"))
        .map(|node| node.attribute("points").unwrap().split(' ').count());
    assert_eq!(corners.collect_vec(), [6, 6]);
    sandbox
        .run("draw hex '#../.#./...'")
        .exits(0)
        .prints("  1  # . .\n   2  . # .\n    3  . . .\n");
}

#[test]
fn every_output_shows_a_gap() {
    let sandbox = Sandbox::new();
    sandbox.run("prove row4 4 --out c").exits(0).prints("if and only if k = 4 or 6 ≤ k ≤ 8");
    assert_eq!(sandbox.run("verify c --json").exits(0).json()["interval"], false);
    assert_eq!(sandbox.run("table c --json").exits(0).json()["results"][0]["interval"], false);
    for format in ["text", "markdown", "latex", "bfile"] {
        sandbox.run(&format!("table c --format {format}")).exits(0).prints("a gap");
    }
    sandbox
        .run("table c --format csv")
        .exits(0)
        .prints(",4 6..8,c,impartial,impartial 4-in-a-row,false");
}

#[test]
fn the_play_is_part_of_every_claim() {
    let (sandbox, mut texts) = (Sandbox::new(), String::new());
    assert_eq!(
        sandbox.run("prove tak 3 --play misere --json").exits(0).json()["certificate"],
        "tak-misere-3x3"
    );
    sandbox.run("prove tak 3 --out tak-misere-3x3").is_refused("misère Tak");
    for command in ["verify tak-misere-3x3", "table tak-misere-3x3", "draw tak tak-misere-3x3"] {
        write!(texts, "{}", sandbox.run(command).exits(0).prints("3×3 misère Tak").stdout).unwrap();
    }
    assert!(!texts.contains("3×3 Tak"));
    for play in ["misere", "partisan"] {
        sandbox
            .run(&format!("mirror tak 4 --symmetry axis --play {play}"))
            .is_refused("about impartial play");
        sandbox.run(&format!("search tak 4 --play {play}")).is_refused("only Tak");
    }
    sandbox.run("mirror hex 4 --symmetry axis").is_refused("does not preserve the rules");
    sandbox.run("prove connect4 4 --invariant half-turn").is_refused("does not preserve the rules");
    assert_eq!(
        sandbox.run("solve tak '##/..' --play misere --json").exits(0).json()["winner"],
        json!("first")
    );
}

/// Programs may rely on each of these.
#[test]
fn the_types_of_the_library_keep_their_shape() {
    fn copied<T: Copy>(value: T) -> [T; 2] {
        [value, value]
    }
    let [board, _] = copied(penult::Board::new(penult::Game::Dnb, 2, 2).unwrap());
    assert_eq!(copied(board.game()).map(|game| game as usize), [2, 2]);
    assert!(penult::Board::new(penult::Game::Other, 2, 2).is_err());
}

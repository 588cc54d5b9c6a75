//! Groups, whole games, galleries, grids and plots, and `-o`.

use itertools::Itertools;
use serde_json::json;

use crate::support::{Sandbox, copy_folder, project};

const PENULT: &str = "..../.#.#/#.#./#.#.";

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn check_names_the_groups_of_a_connection_game_only() {
    let sandbox = Sandbox::new();
    let groups = |arguments: &str| {
        sandbox.run(&format!("check {arguments} --json")).json()["groups"].clone()
    };
    let expected = json!([
        {"sites": ["b3"], "sides": []},
        {"sites": ["d3"], "sides": ["right"]},
        {"sites": ["a2", "a1"], "sides": ["bottom", "left"]},
        {"sites": ["c2", "c1"], "sides": ["bottom"]},
    ]);
    assert_eq!(groups(&format!("tak {PENULT}")), expected);
    assert_eq!(
        groups("hex .#./#../..."),
        json!([{"sites": ["b1", "a2"], "sides": ["top", "left"]}])
    );
    assert_eq!(
        groups("hex .../.XO/... --play partisan")[1],
        json!({"sites": ["c2"], "sides": ["right"], "colour": "O"})
    );
    assert!(groups(&format!("tic {PENULT}")).is_null());
    sandbox.run(&format!("draw tic {PENULT} --groups")).is_refused("only a connection game");
}

#[test]
fn groups_have_signs_and_a_key() {
    let sandbox = Sandbox::new();
    let draw =
        |format| sandbox.run(&format!("draw tak {PENULT} --groups --format {format}")).exits(0);
    draw("text").prints("3  . # . →\n  2  ↙ . ↓ .").prints("↙  bottom and left");
    let svg = draw("svg").stdout;
    assert!(
        texts(&svg).ends_with(&["bottom and left", "bottom", "right", "no side"].map(String::from))
    );
    // One mark for each cell that is joined to a side, and three in the key.
    assert_eq!(svg.matches("<polygon").count(), 5 + 3);
}

#[test]
fn the_game_that_beats_a_mirror_is_drawn_by_the_suggested_command() {
    let sandbox = Sandbox::new();
    let beaten = sandbox.run("mirror tak 7 --symmetry half-turn").exits(1).stdout;
    let drawn = sandbox.run(
        &(beaten.split("Draw it with: penult").nth(1).unwrap().trim().to_owned()
            + " --no-labels --json"),
    );
    let game = &sandbox.run("mirror tak 7 --symmetry half-turn --json").json()["counterexample"];
    let drawing = &drawn.exits(0).json()["drawings"][0];
    assert_eq!((&drawing["moves"], &drawing["road"]), (&game["moves"], &game["road"]));
    let numbers =
        (1..=game["moves"].as_array().unwrap().len()).map(|it| it.to_string()).collect_vec();
    assert!(texts(&sandbox.read("game.svg")).starts_with(&numbers));
}

#[test]
fn a_game_is_numbered_and_must_be_legal() {
    let sandbox = Sandbox::new();
    let drawn = sandbox.run("draw tak 3 --moves '1. b2 a1, 2. b3 b1'").exits(0);
    drawn.prints("3  . 3 .\n  2  . 1 .\n  1  2 4 .").prints("Move 4 completes the road b3 b2 b1.");
    sandbox.run("draw dnb 2 --moves 'a1-a2 a1-b1'").exits(0).prints("2  +   +\n     1\n  1  + 2 +");
    sandbox
        .run("draw tak 3 --moves 'b2 b2'")
        .is_refused("move 2 cannot be made: b2 is already taken");
    sandbox.run("draw tak 3 --moves 'b1 b2 b3 a1'").is_refused("the game is over before a1");
    sandbox.run("draw connect4 4 --moves a2").is_refused("nothing below it");
}

#[test]
fn a_gallery_is_sorted_and_captioned() {
    let sandbox = Sandbox::new();
    sandbox.write("many", "##./.../...\n.../.#./...\n#../.../...\n");
    let drawn = sandbox.run("draw tak many --gallery").exits(0).stdout;
    let titles = drawn.lines().filter_map(|line| line.strip_prefix("3×3 Tak, ")).collect_vec();
    assert_eq!(
        titles,
        [
            "1 blue square, No. 1, diagonal symmetry",
            "1 blue square, No. 2, 8-fold symmetry",
            "2 blue squares, No. 3, no symmetry"
        ]
    );
    sandbox.run("list tak 4 --out list").exits(0);
    let drawings =
        sandbox.run("draw tak list --gallery --json").exits(0).json()["drawings"].clone();
    let drawings = drawings.as_array().unwrap();
    assert!(drawings.iter().map(|it| (it["tokens"].as_u64(), it["position"].as_str())).is_sorted());
    assert_eq!(drawings.last().unwrap()["number"], drawings.len());
}

#[test]
fn the_ending_of_a_file_chooses_its_format() {
    let sandbox = Sandbox::with_certificate("instances/tak-4x4");
    let cases = [
        ("draw tak c", "a.SVG", "<svg"),
        ("draw tak c", "a.tex", "% Drawn by penult"),
        ("draw tak c --format svg", "a.txt", "<svg"),
        ("table c", "a.md", "| Board"),
        ("table c", "a.csv", "game,rows"),
        ("table c", "a.tex", "% Made by penult"),
        ("table c", "a.svg", "<svg"),
    ];
    for (command, file, start) in cases {
        assert_eq!(sandbox.run(&format!("{command} -o {file}")).exits(0).stdout, "");
        assert!(sandbox.read(file).starts_with(start), "{command} {file}");
    }
    sandbox.run("draw tak c -o a.png").is_refused("use one of .svg");
    sandbox.run("table c -o absent/a.md").is_refused("cannot write absent/a.md");
    sandbox.run("table c --format csv -o c/certificate.json").is_refused("certificate");
    for (file, text, cause) in [
        ("paper.tex", r"\documentclass{article}", "did not write"),
        ("p.txt", PENULT, "it is the input"),
    ] {
        sandbox.write(file, text);
        sandbox
            .run(&format!("draw tak {} -o {file}", if text == PENULT { file } else { "c" }))
            .is_refused(cause);
        assert_eq!(sandbox.read(file), text);
    }
}

#[test]
fn latex_and_b_files_name_their_version_and_command_on_one_line() {
    let sandbox = Sandbox::new();
    copy_folder(&project("instances/tak-4x4"), &sandbox.path("é x"));
    let origin = format!("Made by penult {} with: penult table ", env!("CARGO_PKG_VERSION"));
    for (format, comment) in [("latex", '%'), ("bfile", '#')] {
        let table = sandbox.run(&format!("table 'é x' --format {format}")).exits(0).stdout;
        let line =
            table.lines().find(|line| line.starts_with(&format!("{comment} {origin}"))).unwrap();
        assert!(line.is_ascii() && line.ends_with(&format!("--format {format}")), "{line}");
    }
    assert!(!sandbox.run("table 'é x' --format csv").stdout.contains("Made by"));
}

#[test]
fn a_grid_has_rows_by_columns() {
    let sandbox = Sandbox::new();
    for arguments in ["tak 3x3..4", "tak 4 --tokens 7..", "row4 4"] {
        sandbox.run(&format!("prove {arguments}")).exits(0);
    }
    let folders = "tak-3x3 tak-3x4 tak-4x4-at-least-7";
    let least = sandbox.run("verify tak-3x4 --json").json()["min"].clone();
    let grid = sandbox.run(&format!("table {folders} --grid L --format csv")).exits(0).stdout;
    assert_eq!(grid, format!("Rows × columns,3,4\n3,3,{least}\n4,,≤ 7\n"));
    sandbox
        .run(&format!("table {folders} --grid u --format markdown"))
        .exits(0)
        .prints("| 4 |  | 8 |");
    sandbox.run("table row4-4x4 --grid L").exits(0).prints("4*").prints("A star marks a gap");
    sandbox.run("table tak-3x3 row4-4x4 --grid L").is_refused("is for one game");
    sandbox.run("table tak-3x3 --grid L --format bfile").is_refused("a grid is written in");
    sandbox.run("table tak-3x3 --grid winner").is_refused("not the certificate of a strategy");
}

#[test]
fn a_grid_of_winners_shows_only_what_is_proved() {
    let sandbox = Sandbox::new();
    for name in ["3x3-strategy", "3x4-strategy", "4x4-mirror"] {
        copy_folder(&project(&format!("instances/winners/tak-{name}")), &sandbox.path(name));
    }
    let command = "table 3x3-strategy 3x4-strategy 4x4-mirror --grid winner --format csv";
    assert_eq!(
        sandbox.run(command).exits(0).stdout,
        "Rows × columns,3,4\n3,first,second\n4,,second\n"
    );
    sandbox.edit_json("3x4-strategy/certificate.json", |json| {
        json["claim"]["winner"] = "first".into();
    });
    sandbox.run(command).exits(1).prints("3,first,?");
}

#[test]
fn a_plot_shows_gaps_and_labels_only_proved_ends() {
    let sandbox = Sandbox::new();
    sandbox.run("prove row4 4 --out gap").exits(0);
    let plot = sandbox.run("table gap --format svg").exits(0).stdout;
    // Two runs of counts, and the key.
    assert_eq!(plot.matches(r##"fill="#4A86D8""##).count(), 2 + 1);
    sandbox.run("prove tak 6 --tokens 17.. --out upper").exits(0);
    let labels = texts(&sandbox.run("table upper --format svg").exits(0).stdout);
    assert!(labels.contains(&"24".into()) && !labels.contains(&"17".into()), "{labels:?}");
}

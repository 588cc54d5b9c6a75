//! Game files: as people save them, when they are wrong, and within certificates.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

const CORNERS: &str = "name = \"Corners\"\nsize = \"2x3\"\nsets = [\n  [\"a1\", \"a2\", \"b1\"],\n  [\"b2\", \"c1\", \"c2\"],\n]\n";
const POSITIONAL: &str = "#times\nt1 t2 t3 t4\n#blackturns\nt1 t3\n#positions\nu v w x\n#blackwins\nu v\nu w\n#whitewins\nu v\nu w\n";

fn run_with(name: &str, text: impl AsRef<[u8]>, arguments: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox.run(arguments)
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let folder = |name: &str, text: &[u8]| {
        run_with(name, text, &format!("prove {name} --json")).exits(0).json()["certificate"].take()
    };
    let utf16: Vec<u8> =
        format!("\u{feff}{CORNERS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let json = r#"{"sets": [["C2", "c1", "b2"], ["a1", "a2", "b1"], ["b1", "a1", "a2"]], "size": "2×3", "name": "Corners"}"#;
    let names = [
        folder("g.toml", CORNERS.as_bytes()),
        folder("G.TOML", format!("\u{feff}# Mine\n{CORNERS}").replace('\n', "\r\n").as_bytes()),
        folder("g.toml", CORNERS.replace('\n', "\r").as_bytes()),
        folder("g.toml", &utf16),
        folder("Corners.toml", CORNERS.replace("name", "# name").as_bytes()),
        folder("g.json", json.as_bytes()),
    ];
    assert!(
        names.iter().all_equal() && names[0].as_str().unwrap().starts_with("corners-impartial-"),
        "{names:?}"
    );
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let toml = |old, new| ("g.toml", CORNERS.replace(old, new));
    let pg = |old, new| ("g.pg", POSITIONAL.replace(old, new));
    let other = |text: &str| ("g.toml", format!("name = \"G\"\n{text}\n"));
    let many = |count: usize, item: &dyn Fn(usize) -> String| (0..count).map(item).join(",");
    for ((name, text), line, cause) in [
        (toml("\"c1\"", "\"d1\""), 5, "\"d1\" is not a cell of 2×3"),
        (toml("\"c1\"", "\"c2\""), 5, "stands twice"),
        (toml("\"c1\"", "c1"), 5, "not TOML"),
        (toml("[\"b2\", \"c1\", \"c2\"]", "[]"), 5, "empty"),
        (toml("[\"b2\", \"c1\", \"c2\"]", "\"b2\""), 5, "expected a list"),
        (toml("size", "sise"), 2, "unknown field \"sise\""),
        (toml("size", "# size"), 3, "needs a `size`"),
        (toml("2x3", "33x32"), 2, "limit is 1024 sites"),
        (toml("Corners", "a\\u001b[1m"), 1, "one line"),
        (other("play = \"fair\"\nshapes = [\"#\"]"), 2, "unknown play"),
        (other("shapes = [\"##\",\n\"#?\"]"), 3, "rows of '#' and '.'"),
        (other("shapes = [\"##\"]\nneighbours = \"hex\""), 3, "not both"),
        (other("neighbours = \"hex\"\ntorus = true"), 3, "only with `shapes`"),
        (other("neighbours = \"queen\""), 2, "orthogonal"),
        (other("shapes = [\"##\"]\ngravity = true"), 3, "partisan"),
        (other("sites = [\"u\", \"u\"]\nsets = []"), 2, "two sites"),
        (other("sites = [\"New York\"]\nsets = []"), 2, "no space"),
        (other(""), 1, "needs one of"),
        (
            other(&format!("sets = []\nsites = [{}]", many(1025, &|site| site.to_string()))),
            3,
            "limit is 1024",
        ),
        (
            (
                "g.json",
                format!("{{\"size\": 1,\n\"sets\": [{}]}}", many(200_001, &|_| "[\"a1\"]".into())),
            ),
            2,
            "limit is 200000",
        ),
        (("g.json", "{\"size\": 3,\n\"size\": 4}".into()), 2, "twice"),
        (("g.json", "{\"size\": 3,\n\n\"sets\": [[\"a1\"],]}".into()), 3, "not a game in JSON"),
        (
            (
                "g.json",
                format!("{{\"size\": 3, \"sets\": {}{}}}", "[".repeat(9999), "]".repeat(9999)),
            ),
            1,
            "expected text",
        ),
        (pg("u w\n#white", "u y\n#white"), 9, "\"y\" is not among the #positions"),
        (pg("t1 t3", "t1 t5"), 4, "#times"),
        (pg("#whitewins", "#whitegoal"), 10, "#whitegoal"),
        (pg("#whitewins", "#version"), 11, "#version"),
        (pg("#positions", "#firstmoves"), 1, "no #positions"),
    ] {
        let run = run_with(name, &text, &format!("prove {name} 2x3"));
        run.is_refused(&format!("{name}: line {line}: "));
        run.is_refused(cause);
    }
    run_with("g.toml", CORNERS, "prove g.toml 3x3").is_refused("is played on 2×3");
    run_with("g.toml", CORNERS, "prove absent.toml").is_refused("absent.toml");
    Sandbox::new().run("prove hex").is_refused("needs a SIZE");
    Sandbox::new().run("prove row3 33").is_refused("1024 sites");
    Sandbox::new().run("prove connect4 --play misere").is_refused("partisan play only");
}

#[test]
fn each_field_of_a_positional_game_is_named_in_the_theorem_or_refused() {
    run_with("g.pg", POSITIONAL, "prove g.pg")
        .exits(0)
        .prints("partisan \"g\" (from a file) penult");
    for (old, new, winner, words, field) in [
        (" t3 t4\n#blackturns\nt1 t3", "\n#blackturns\nt1", "draw", "a depth of 2 moves", "#times"),
        ("t1 t3", "t2 t3", "draw", "the turns OXXO", "#blackturns"),
        (
            "#positions",
            "#firstmoves\nx\n#positions",
            "second",
            "the first move limited to 1 site",
            "#firstmoves",
        ),
        (
            "#positions",
            "#whiteinitials\nu\n#positions",
            "second",
            "1 initial stone",
            "#whiteinitials",
        ),
    ] {
        let text = POSITIONAL.replace(old, new);
        let run = run_with("g.pg", &text, "solve g.pg --json").exits(0).json();
        assert_eq!(
            (&run["winner"], &run["strategy_stealing"]),
            (&json!(winner), &json!(false)),
            "{words}"
        );
        let theorem = run_with("g.pg", &text, "solve g.pg").exits(0).stdout;
        assert!(
            theorem
                .lines()
                .next()
                .is_some_and(|line| line.starts_with("Theorem.") && line.contains(words)),
            "{theorem}"
        );
        for command in ["prove", "list", "count", "export", "split"] {
            run_with("g.pg", &text, &format!("{command} g.pg")).is_refused(field);
        }
    }
    run_with("g.pg", POSITIONAL.replace("#whitewins\nu v\nu w", ""), "solve g.pg")
        .exits(0)
        .prints("no sets for O");
}

#[test]
fn a_certificate_carries_its_rules_and_no_file_can_pass_for_tak() {
    let sandbox = Sandbox::new();
    sandbox.write("tak.toml", "name = \"Tak\"\nneighbours = \"king\"\n");
    sandbox.run("prove tak.toml 4 --tokens ..4 --out c").exits(0);
    fs::remove_file(sandbox.path("tak.toml")).unwrap();
    sandbox
        .run("verify c")
        .exits(0)
        .prints("4×4 impartial \"Tak\" (from a file) penult")
        .prints("The rules came from a file");
    let verified = Run::of(
        std::process::Command::new(env!("CARGO_BIN_EXE_penult-verify"))
            .arg(sandbox.path("c"))
            .arg("--json"),
    );
    assert_eq!(verified.exits(0).json()["game"], "file");
    sandbox.run("prove tak 4 --out c").is_refused("(from a file)");
    sandbox.run("table c --format csv").exits(0).prints("\nfile,4,4,");
    sandbox.run("prove c/certificate.json 4 --out c").exits(0).prints("if and only if");
}

#[test]
fn evidence_does_not_survive_a_change_to_its_rules_or_a_false_symmetry() {
    let original = Sandbox::new();
    original.write(
        "g.toml",
        "name = \"G\"\nplay = \"misere\"\nsites = [1, 2, 3, 4, 5]\nsets = [[1, 2, 3], [3, 4, 5]]\n",
    );
    original.run("prove g.toml --out spectrum").exits(0);
    original.run("list g.toml --out list").exits(0);
    let (swap, repeat) = (json!([["3", "2", "1", "4", "5"]]), json!([["1", "1", "3", "4", "5"]]));
    let edits: [(&str, &str, Value, i32); 9] = [
        ("spectrum", "/claim/play", json!("impartial"), 1),
        ("spectrum", "/claim/rules/sets", json!([["1", "2"], ["4", "5"]]), 1),
        ("spectrum", "/claim/rules/sets/0", json!(["1", "6"]), 2),
        ("spectrum", "/claim/rules/name", json!("G\nTheorem."), 2),
        ("spectrum", "/claim/game", json!("tak"), 2),
        ("spectrum", "/evidence/0/encoding/symmetries", swap.clone(), 2),
        ("spectrum", "/evidence/0/encoding/symmetries", repeat, 2),
        ("spectrum", "/evidence/0/encoding/symmetry", json!("lightest-half"), 2),
        ("list", "/claim/symmetries", swap, 2),
    ];
    for (folder, pointer, value, code) in edits {
        let sandbox = Sandbox::with_certificate(original.path(folder).to_str().unwrap());
        sandbox.edit_json("c/certificate.json", |json| *json.pointer_mut(pointer).unwrap() = value);
        sandbox.run("verify c").exits(code);
    }
}

#[test]
fn names_stay_text_in_every_output() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g.json",
        r#"{"name": "=<b>\\x|é", "sites": ["<i>", "\\y", "ü"], "sets": [["<i>", "\\y", "ü"]]}"#,
    );
    sandbox.run("prove g.json --out c").exits(0);
    let svg = sandbox.run("draw g.json c --format svg").exits(0).stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some("<i>")));
    for command in ["draw g.json c --format tikz", "table c --format latex"] {
        let latex = sandbox.run(command).exits(0).stdout;
        assert!(
            !latex.contains(r"\\x") && !latex.contains(r"\y") && latex.contains(r"\symbol{92}"),
            "{latex}"
        );
    }
    assert!(!sandbox.run("table c --format markdown").exits(0).stdout.contains("<b>"));
    assert!(sandbox.run("export g.json").exits(0).stdout.is_ascii());
}

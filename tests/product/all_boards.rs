//! `construct` and `bound` on the command line, and boards beyond 32×32.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_large_penult_is_built_stored_checked_and_drawn() {
    let sandbox = Sandbox::new();
    let built = sandbox.run("construct tak 1000 --out c --json").exits(0).json();
    assert_eq!(built["tokens"], 998 * 1006 / 3);
    assert_eq!(sandbox.run("verify c --json").exits(0).numbers("feasible"), [998 * 1006 / 3]);

    let checked = sandbox.run("check tak c --move a998 --json").exits(0).json();
    assert!(checked["position"] == built["position"] && checked["replies"].is_null());
    assert_eq!(checked["explained"]["reply"], "a999");
    assert!(checked["explained"]["road"].as_array().unwrap().len() >= 1000);
}

#[test]
fn what_is_printed_of_a_large_board_reads_back() {
    let sandbox = Sandbox::new();
    for size in ["33", "101x111", "5x730", "1000x3"] {
        let built = sandbox.run(&format!("construct tak {size} --json")).exits(0);
        sandbox.write("p", &built.stdout);
        let commands = [
            "check tak p",
            "check tak p --json",
            "draw tak p",
            "draw tak p --format svg",
            "draw tak p --format tikz",
        ];
        for command in
            commands.map(String::from).into_iter().chain([format!("construct tak {size}")])
        {
            sandbox.write("again", &sandbox.run(&command).exits(0).stdout);
            let again = sandbox.run("check tak again --json").exits(0).json();
            assert!(again["position"] == built.json()["position"], "{size}: {command}");
        }
    }
}

#[test]
fn every_name_in_a_list_of_squares_counts_on_a_large_board() {
    let sandbox = Sandbox::new();
    for text in [
        "120x120: a1\nb101 dp120\n",
        "120x120: a101 b101 dp120\n",
        "120\na1 b2\ndp120\n",
        "[Size \"120\"]\n1. a101 b101\n2. dp120\n",
    ] {
        sandbox.write("p", text);
        let read = sandbox.run("check tak p --json").exits(1).json();
        assert_eq!([&read["rows"], &read["tokens"]], [120, 3], "{text}");
    }
}

#[test]
fn a_long_list_of_small_boards_is_not_one_tall_board() {
    let sandbox = Sandbox::new();
    sandbox.write("p", "#..\n.#.\n..#\n\n".repeat(20));
    assert_eq!(sandbox.run("check tak p --json").exits(0).json()["count"], 20);
    assert_eq!(sandbox.run("check tak p --notation single --json").json()["rows"], 60);
}

#[test]
fn one_move_is_explained_on_request() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("check tak ..../.#.#/#.#./#.#. --move a3").exits(0);
    assert!(
        run.stdout.contains("After the move a3, the reply a4 completes the road a4 a3 a2 a1."),
        "{}",
        run.stdout
    );
    sandbox.write("p", &run.stdout);
    assert_eq!(sandbox.run("check tak p --json").json()["position"], "..../.#.#/#.#./#.#.");
    let safe = sandbox.run("check tak .../.../... --move b2 --json").exits(1).json();
    assert_eq!(safe["explained"], json!({"move": "b2", "reply": null, "road": null}));
    sandbox.run("check tak '#../.#./..#' --move a3").is_refused("already taken");
}

#[test]
fn the_other_commands_keep_their_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("p", &sandbox.run("construct tak 3x33 --json").stdout);
    let commands = [
        "prove tak 33",
        "list tak 33",
        "count tak 3x33",
        "search tak 33",
        "export tak 33",
        "split tak 33 --out j",
        "solve tak 200",
        "solve tak p",
        "mirror tak 34 --symmetry axis",
        "split tak 33 --winner-only --out j",
        "construct tak 1001",
    ];
    for command in commands {
        sandbox.run(command).is_refused("from 1 to 32");
    }
    sandbox.run("draw tak p --all-moves").is_refused("up to 32×32");
}

#[test]
fn search_starts_from_the_spiral() {
    let sandbox = Sandbox::new();
    for (n, spiral) in [(16, 102), (17, 115), (19, 141)] {
        assert_eq!(
            sandbox.run(&format!("search tak {n} --timeout 0.1 --json")).exits(0).json()["tokens"],
            spiral
        );
    }
}

#[test]
fn bound_refuses_what_it_cannot_use_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.run("construct tak 4 --out c").exits(0);
    for (command, reason) in
        [("bound tic", "only Tak"), ("bound tak --out c", "a certificate for 4×4 Tak")]
    {
        sandbox.run(command).is_refused(reason);
    }
    assert!(!sandbox.run("bound tak --timeout 0.2").exits(3).stdout.contains("Theorem"));
}

#[test]
fn a_short_file_cannot_ask_about_every_count_of_a_large_board() {
    let sandbox = Sandbox::new();
    sandbox.run("construct tak 200 --out c").exits(0);
    sandbox.edit_json("c/certificate.json", |file| {
        file["claim"]["tokens"] = json!([{"min": 0, "max": 40_000}]);
    });
    sandbox.run("verify c").is_refused("more than 10000 token counts");
}

#[test]
fn a_bound_without_evidence_is_incomplete() {
    let sandbox = Sandbox::new();
    let claim = json!({"kind": "bound", "game": "tak", "gap": 1000});
    let certificate =
        json!({"format": "penult-certificate", "version": 1, "claim": claim, "evidence": []});
    std::fs::create_dir(sandbox.path("c")).unwrap();
    sandbox.write("c/certificate.json", certificate.to_string());
    assert_eq!(sandbox.run("verify c --json").exits(3).json()["gap"], json!(null));
}

/// Its proofs and most of its patterns are too large to keep.
#[test]
fn a_stored_certificate_of_families_opens() {
    let sandbox = Sandbox::with_certificate("tests/frozen/families-1");
    let result = sandbox.run("verify c --json").exits(3).json();
    assert_eq!((&result["gaps"], &result["rejected"]), (&json!(null), &json!([])));
}

//! No command loses a file.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{Run, Sandbox};

const PENULT: &str = "'#../.#./..#'";
const MINE: &str = "% My paper about penult\n";

/// Each ends where the file's name goes, and the certificate is `c`.
const WRITERS: [&str; 11] = [
    "draw tak c --format text -o",
    "draw tak c --format svg -o",
    "draw tak c --format tikz -o",
    "table c --format text -o",
    "table c --format markdown -o",
    "table c --format csv -o",
    "table c --format latex -o",
    "table c --format bfile -o",
    "table c --format svg -o",
    "table c --format tikz -o",
    "export tak 3 -o",
];

/// A journal only grows.
const OTHER_WRITERS: [&str; 1] = ["solve tak 3 --winner-only --journal"];

fn sandbox() -> Sandbox {
    Sandbox::with_certificate("tests/frozen/certificate-1")
}

fn all_writers() -> impl Iterator<Item = &'static str> {
    WRITERS.into_iter().chain(OTHER_WRITERS)
}

#[test]
fn a_command_replaces_its_own_file_until_someone_changes_it() {
    for writer in WRITERS {
        let (sandbox, command) = (sandbox(), format!("{writer} file"));
        sandbox.run(&format!("draw tak {PENULT} --format text -o file")).exits(0);
        let other = sandbox.read("file");
        sandbox.run(&command).exits(0);
        sandbox.run(&command).exits(0);
        let own = sandbox.read("file");
        assert_ne!(own, other);
        assert!(sandbox.contents("").keys().eq(["file"]), "{writer}");

        // One edit adds to the file, and the other keeps its length and its first lines.
        for edited in [own.clone() + MINE, format!("{}!", own.strip_suffix('\n').unwrap())] {
            sandbox.write("file", &edited);
            sandbox.run(&command).is_refused("will not write to file: it was changed");
            assert_eq!(sandbox.read("file"), edited);
        }
        sandbox.run(&format!("{command} --force")).exits(0);
        assert_eq!(sandbox.read("file").replace(" --force", ""), own);
        sandbox.run(&command).exits(0);
    }
}

/// With its time up at the start, a command does no work. So it can only refuse if it looks first.
#[test]
fn a_users_file_is_refused_before_any_work() {
    let sandbox = sandbox();
    for text in [MINE, "c penult-formula 1\nmy own clauses\n", "% Drawn by penult 0.1.0\nmine\n"] {
        sandbox.write("paper.tex", text);
        for writer in all_writers() {
            let command =
                format!("{} paper.tex --timeout 0 --json", writer.replace("--timeout 0", ""));
            let run = sandbox.run(&command);
            run.is_refused("will not write to paper.tex");
            assert_eq!(run.json()["kind"], "occupied");
        }
        assert_eq!(sandbox.read("paper.tex"), text);
    }
}

#[test]
fn a_missing_folder_is_refused_without_the_name_of_a_scratch_file() {
    let sandbox = sandbox();
    for writer in all_writers() {
        let run = sandbox.run(&format!("{writer} missing/file"));
        run.is_refused("cannot write missing/file");
        assert!(!run.stderr.contains(".tmp"), "{}", run.stderr);
    }
}

#[test]
fn an_empty_file_has_nothing_to_lose() {
    let sandbox = Sandbox::new();
    sandbox.write("f.cnf", "");
    sandbox.run("export tak 3 -o f.cnf").exits(0);
    assert_eq!(sandbox.read("f.cnf"), sandbox.run("export tak 3").stdout);
}

#[test]
fn force_never_replaces_a_file_of_a_certificate() {
    let sandbox = sandbox();
    sandbox.run("solve tak 3 --out s").exits(0);
    sandbox.run("split tak 3 --winner-only --out j").exits(0);
    let proof = sandbox.proofs("c")[0].display().to_string();
    let before = ["c", "s", "j"].map(|folder| sandbox.contents(folder));
    for writer in all_writers() {
        let jobs = ["j/jobs.json", "j/jobs.txt", "j/slurm.sh"];
        for file in ["c/certificate.json", &proof, "s/strategy.txt.zst"].into_iter().chain(jobs) {
            sandbox.run(&format!("{writer} {file} --force")).is_refused("of a certificate");
        }
    }
    assert!(["c", "s", "j"].map(|folder| sandbox.contents(folder)) == before);

    for _ in 0..2 {
        sandbox.run("table c -o c/jobs.txt").exits(0);
    }
}

#[test]
fn force_never_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "shapes = ['###']");
    sandbox.write("pattern", "#??/???/???");
    sandbox.write("start", ".../.../...");
    sandbox.run(&format!("draw tak {PENULT} -o own.svg")).exits(0);
    let before = sandbox.contents("");
    for command in [
        "draw tak own.svg -o ./own.svg",
        "draw game.toml start --format text -o game.toml",
        "export game.toml 3 -o game.toml",
        "export tak 3 --fix pattern -o pattern",
        "export tak 3 --mirror half-turn --from start -o start",
        "solve tak start --winner-only --journal start",
        "solve game.toml 3 --winner-only --journal game.toml",
    ] {
        for force in ["", "--force"] {
            sandbox.run(&format!("{command} {force}")).is_refused("it is the input");
        }
    }
    for command in ["draw tak - --format text -o start", "export tak 3 --fix - -o start"] {
        let start = fs::File::open(sandbox.path("start")).unwrap();
        Run::of(sandbox.command(&format!("{command} --force")).stdin(start))
            .is_refused("standard input");
    }
    assert!(sandbox.contents("") == before);
}

#[test]
fn import_does_not_take_its_input_for_a_file_of_the_certificate() {
    let sandbox = sandbox();
    let files = sandbox.run("verify c --unpack plain --json").exits(0).json()["unpacked"].clone();
    let (formula, proof) = (files[0].as_str().unwrap(), files[1].as_str().unwrap());
    let inside = proof.replace("plain", "c") + ".zst";
    fs::copy(sandbox.path(proof), sandbox.path(&inside)).unwrap();
    sandbox.run(&format!("import {formula} --proof {inside} --out c")).is_refused(&inside);
    assert_eq!(sandbox.read(&inside), sandbox.read(proof));
}

#[test]
fn unpacking_looks_at_every_file_before_it_writes_one() {
    for stored in ["tests/frozen/certificate-1", "tests/frozen/strategy-1"] {
        let sandbox = Sandbox::with_certificate(stored);
        let files = sandbox.run("verify c --unpack a --json").exits(0).json()["unpacked"].clone();
        let last =
            files.as_array().unwrap().last().unwrap().as_str().unwrap().replacen('a', "b", 1);
        fs::create_dir(sandbox.path("b")).unwrap();
        sandbox.write(&last, MINE);
        sandbox.run("verify c --unpack b --timeout 0").is_refused(&last);
        assert!(sandbox.contents("b").into_values().eq([MINE.as_bytes()]));
        sandbox.run("verify c --unpack b --force").exits(0);
        assert!(sandbox.contents("b") == sandbox.contents("a"));
    }
}

#[test]
fn force_replaces_another_file_by_a_journal_but_keeps_a_journal() {
    let (sandbox, command) = (Sandbox::new(), "solve tak 3 --winner-only --journal j --force");
    sandbox.write("j", MINE);
    sandbox.run(command).exits(0);
    let journal = sandbox.read("j");
    assert!(journal.starts_with("penult-journal 1\n"));
    sandbox.write("j", journal.clone() + MINE);
    sandbox.run(command).exits(0);
    assert!(sandbox.read("j").starts_with(&(journal + MINE)));
}

#[test]
fn scripts_that_were_edited_lose_nothing() {
    let sandbox = Sandbox::new();
    let jobs = |arguments: &str| {
        let run = sandbox.run(&format!("split tak 4 {arguments} --cubes 2 --out j --json"));
        usize::try_from(run.exits(0).json()["jobs"].as_u64().unwrap()).unwrap()
    };
    let first = jobs("--tokens ..5");
    let (list, script) = (sandbox.read("j/jobs.txt"), sandbox.read("j/slurm.sh") + "# mine\n");
    let edited = list.replace("--jobs 1", "--jobs 4");
    sandbox.write("j/jobs.txt", &edited);
    sandbox.write("j/slurm.sh", &script);
    assert_eq!((jobs("--tokens ..5"), sandbox.read("j/jobs.txt")), (first, edited.clone()));

    let all = jobs("--tokens 9..");
    let longer = sandbox.read("j/jobs.txt");
    assert!(all > first && longer.starts_with(&edited) && longer.lines().count() == all);
    assert!(longer.ends_with(&format!("--job {} --jobs 1\n", all - 1)));
    jobs("--tokens 9..");
    assert_eq!([sandbox.read("j/jobs.txt"), sandbox.read("j/slurm.sh")], [longer.clone(), script]);

    jobs("--tokens 9.. --force");
    assert_eq!(sandbox.read("j/jobs.txt"), longer.replace("--jobs 4", "--jobs 1"));
    assert!(!sandbox.read("j/slurm.sh").contains("# mine"));
}

#[test]
fn an_empty_path_is_refused() {
    let sandbox = sandbox();
    let others =
        ["prove tak 3 --out", "prove tak 2..3 --out", "split tak 3 --out", "verify c --unpack"];
    for command in all_writers().chain(others) {
        sandbox.run(&format!("{command} ''")).is_refused("a value is required");
    }
    assert!(sandbox.contents("").is_empty());

    let (empty, options) = (Path::new(""), penult::Options::default());
    let question = penult::Question::spectrum(penult::Board::new(penult::Game::Tak, 3, 3).unwrap());
    for error in [
        penult::prove(&question, empty, &options).unwrap_err(),
        penult::unpack(&sandbox.path("c"), empty, &options).unwrap_err(),
        penult::Destination::new(empty, &options).unwrap_err(),
        penult::Jobs::open(empty).unwrap_err(),
    ] {
        assert!(error.to_string().starts_with("the path is empty"), "{error}");
    }
}

#[test]
fn a_file_that_someone_writes_during_the_work_stays() {
    let sandbox = Sandbox::new();
    let destination = penult::Destination::new(&sandbox.path("a"), &penult::Options::default());
    let written = destination.unwrap().write(|out| {
        sandbox.write("a", MINE);
        writeln!(out, "ours")
    });
    assert!(matches!(written, Err(penult::Error::Occupied { .. })));
    assert!(sandbox.contents("").into_values().eq([MINE.as_bytes()]));
}

/// Takes the proof for some counts out of the folder, and leaves its name in the certificate.
fn remove_proof(sandbox: &Sandbox, counts: &str) {
    let is_it = |path: &PathBuf| path.to_string_lossy().contains(&format!("tokens-{counts}-"));
    fs::remove_file(sandbox.proofs("c").into_iter().find(is_it).unwrap()).unwrap();
}

#[test]
fn prove_and_verify_agree_when_other_proofs_cover_a_missing_one() {
    let sandbox = Sandbox::new();
    for tokens in ["9..12", "13..16"] {
        sandbox.run(&format!("prove tak 4 --tokens {tokens} --out c")).exits(0);
    }
    sandbox.run("prove tak 4 --tokens 11..14 --no-symmetry-breaking --out c").exits(0);
    remove_proof(&sandbox, "11-14");
    sandbox.run("verify c").exits(3);
    sandbox.run("prove tak 4 --tokens 9..16 --out c").exits(0);
    assert_eq!(
        sandbox.run("verify c --json").exits(0).numbers("infeasible"),
        Vec::from_iter(9..=16)
    );
}

#[test]
fn prove_and_verify_agree_when_the_claim_does_not_ask_for_a_missing_proof() {
    let sandbox = sandbox();
    remove_proof(&sandbox, "0-5");
    sandbox.edit_json("c/certificate.json", |file| {
        file["claim"]["tokens"] = json!([{"min": 6, "max": 8}]);
    });
    sandbox.run("prove tak 4 --tokens 6..8 --out c").exits(0);
    sandbox.run("verify c").exits(0);
}

#[test]
fn prove_and_verify_agree_when_only_an_earlier_question_needs_a_missing_proof() {
    let sandbox = sandbox();
    remove_proof(&sandbox, "0-5");
    let run = sandbox.run("prove tak 4 --tokens 6.. --out c").exits(3).prints("lacks proofs");
    assert!(run.stderr.contains("also asks about 0..5 tokens"), "{}", run.stderr);
    sandbox.run("verify c").exits(3).prints("the evidence is absent");
    sandbox.run("prove tak 4 --out c").exits(0);
    sandbox.run("verify c").exits(0);
}

#[test]
fn a_list_is_complete_again_without_a_second_proof_that_is_missing() {
    let (sandbox, list) = (Sandbox::new(), "list tak 4 --tokens 6 --out c");
    sandbox.run(list).exits(0);
    sandbox.edit_json("c/certificate.json", |file| {
        let evidence = file["evidence"].as_array_mut().unwrap();
        let mut second = evidence.iter().find(|it| it["kind"] == "completeness").unwrap().clone();
        second["encoding"]["symmetry"] = json!("none");
        second["cubes"] = json!([{"literals": [], "proof": "missing.lrat.zst"}]);
        evidence.push(second);
    });
    sandbox.run("verify c").exits(3);
    sandbox.run(list).exits(0);
    sandbox.run("verify c").exits(0);
}

#[cfg(unix)]
mod links_and_streams {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn the_rule_holds_for_the_target_of_a_link_and_the_link_stays() {
        let sandbox = sandbox();
        fs::create_dir(sandbox.path("figures")).unwrap();
        symlink("figures/next", sandbox.path("link")).unwrap();
        symlink("../target", sandbox.path("figures/next")).unwrap();
        for _ in 0..2 {
            sandbox.run("export tak 3 -o link").exits(0);
        }
        assert!(sandbox.read("target").starts_with("c penult-formula"));

        sandbox.write("target", MINE);
        for writer in all_writers() {
            sandbox.run(&format!("{writer} link")).is_refused("will not write to link");
        }
        assert_eq!(sandbox.read("target"), MINE);
        sandbox.run("table c --format csv -o link --force").exits(0);
        assert!(sandbox.path("link").is_symlink() && sandbox.read("target").starts_with("game,"));

        symlink("circle", sandbox.path("circle")).unwrap();
        sandbox.run("export tak 3 -o circle --force").is_refused("cannot write circle");
        sandbox.run("export tak 3 -o new/ --timeout 0").is_refused("directory");
    }

    #[test]
    fn no_link_leads_force_to_an_input_or_a_certificate() {
        let sandbox = sandbox();
        sandbox.write("position", "#../.#./..#");
        let before = (sandbox.read("position"), sandbox.contents("c"));
        for (input, file, cause) in [
            ("position", sandbox.path("position"), "it is the input"),
            ("c", sandbox.path("c/certificate.json"), "certificate"),
            ("c", sandbox.proofs("c").swap_remove(0), "certificate"),
        ] {
            symlink(&file, sandbox.path("soft.svg")).unwrap();
            fs::hard_link(&file, sandbox.path("hard.svg")).unwrap();
            for link in ["soft.svg", "hard.svg"] {
                sandbox.run(&format!("draw tak {input} -o {link} --force")).is_refused(cause);
                fs::remove_file(sandbox.path(link)).unwrap();
            }
        }
        assert!((sandbox.read("position"), sandbox.contents("c")) == before);
    }

    #[test]
    fn a_file_keeps_its_permissions_and_one_that_is_read_only_needs_force() {
        let (sandbox, command) = (Sandbox::new(), "export tak 3 -o f.cnf");
        let set_mode =
            |mode| fs::set_permissions(sandbox.path("f.cnf"), PermissionsExt::from_mode(mode));
        sandbox.run(command).exits(0);
        set_mode(0o600).unwrap();
        sandbox.run(command).exits(0);
        assert_eq!(sandbox.path("f.cnf").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        set_mode(0o400).unwrap();
        sandbox.run(command).is_refused("read-only");
    }

    #[test]
    fn pipes_devices_and_redirected_streams_are_written_as_they_are() {
        let sandbox = sandbox();
        Run::of(&mut sandbox.shell("mkfifo pipe")).exits(0);
        for command in ["draw tak c", "table c", "table c --format csv", "export tak 3"] {
            let text = sandbox.run(command).exits(0).stdout;
            for script in [
                "RUN /dev/null && RUN /dev/stdout",
                "RUN /dev/stderr 2>&1",
                "cat pipe & RUN pipe; wait",
                "RUN /dev/fd/3 3>log && cat log",
            ] {
                let script = script.replace("RUN", &format!("\"$0\" {command} -o"));
                assert!(Run::of(&mut sandbox.shell(&script)).exits(0).stdout == text, "{script}");
            }
            let run = format!("\"$0\" {command} -o /dev/stdout");
            let script = format!("(echo a; {run}; echo b) >log; {run} >>log");
            Run::of(&mut sandbox.shell(&script)).exits(0);
            assert!(sandbox.read("log") == format!("a\n{text}b\n{text}"), "{command}");
        }
        sandbox
            .run("solve tak 3 --winner-only --journal /dev/stdout")
            .exits(0)
            .prints("penult-journal 1");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_stream_that_is_open_for_reading_is_not_written() {
        let sandbox = Sandbox::new();
        sandbox.write("paper", MINE);
        Run::of(&mut sandbox.shell("\"$0\" export tak 3 -o /dev/stdin --force <paper"))
            .is_refused("only for reading");
        assert_eq!(sandbox.read("paper"), MINE);
    }

    /// A limit on the size of files makes writes fail as a full disk does.
    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let sandbox = sandbox();
        sandbox.run("export tak 2 -o old").exits(0);
        let before = sandbox.contents("");
        for command in [
            "export tak 4 -o old",
            "export tak 4 -o new",
            "draw tak c --format svg -o old",
            "table c --format svg -o new",
            "verify c --unpack .",
        ] {
            Run::of(&mut sandbox.shell(&format!("ulimit -f 1; exec \"$0\" {command}")))
                .is_refused("cannot write");
            assert!(sandbox.contents("") == before, "{command}");
        }
        sandbox.run("export tak 4 -o old").exits(0);
    }
}

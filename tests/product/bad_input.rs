//! Bad input gets a message that names the cause, and nothing is lost.

use std::fs;

use crate::support::{Run, Sandbox};

#[test]
fn bad_arguments_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("prove tak 33", "from 1 to 32"),
        ("prove tak 4x0", "from 1 to 32"),
        ("export tak 4000000000x4000000000", "from 1 to 32"),
        ("prove tak big", "not a size"),
        ("prove chess 8", "unknown game"),
        ("prove tak 4 --tokens 9..3", "reversed"),
        ("prove tak 4 --tokens ''", "empty"),
        ("prove tak 4 --tokens -1", "not a range"),
        ("prove tak 4 --tokens 17..", "at most 16 tokens"),
        ("prove tak 4 --solver magic", "unknown solver"),
        ("prove tak 4 --timeout soon", "expected a duration"),
        ("prove tak 4 --jobs 0", "from 1 to"),
        ("prove tak 4 --out ''", "required"),
        ("split tak 4 --cubes 9999999", "limit"),
        ("check tak ../.", "ragged"),
        ("check tak ''", "required"),
        ("check tak ..o/...", "line 1, column 3"),
        ("check tak a1 --size 1001", "from 1 to 32"),
        ("check tak ../.. --notation fen", "unknown notation"),
        ("check tak missing.txt", "neither a file nor a position"),
        ("check tak --file ../..", "cannot read a position from ../.."),
        ("check tak -", "empty"),
        ("verify missing", "missing/certificate.json"),
        ("work missing", "missing/jobs.json"),
        ("merge missing", "missing/jobs.json"),
        #[cfg(not(feature = "cadical"))]
        ("prove tak 4 --solver cadical", "this build has no cadical"),
    ] {
        sandbox.run(arguments).is_refused(cause);
    }
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 0);
}

#[test]
fn a_position_may_be_text_a_file_or_standard_input() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> =
        "\u{feff}#..\r\n.#.\r\n..#\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(sandbox.path("windows.txt"), utf16).unwrap();
    fs::write(sandbox.path("#"), "#..\n.#.\n..#\n").unwrap();
    for arguments in ["'#../.#./..#'", "windows.txt", "--file '#'", "- < windows.txt"] {
        let run =
            Run::of(&mut sandbox.shell(&format!("\"$0\" check tak --json {arguments}"))).exits(0);
        assert_eq!(run.json()["position"], "#../.#./..#");
    }
    // Canonical text wins over a path.
    sandbox.run("check tak ../..").exits(0).prints("2×2");
    sandbox.run("check tak '#'").exits(1).prints("1×1");

    fs::write(sandbox.path("huge"), vec![b'.'; 2 << 20]).unwrap();
    sandbox.run("check tak huge").is_refused("limit");
    fs::write(sandbox.path("binary"), [0xff, 0, 0x80]).unwrap();
    sandbox.run("check tak binary").is_refused("not text");
}

#[test]
fn a_corrupt_certificate_is_named_and_left_alone() {
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1");
    let whole = fs::read_to_string(sandbox.path("c/certificate.json")).unwrap();
    let ragged = whole.replacen("\"position\":\"", "\"position\":\"#", 1);
    for (text, cause) in [
        ("", "EOF"),
        (&whole[..200], "line"),
        ("[]", "expected the format"),
        (&"[".repeat(9999), "EOF while parsing a list"),
        (&ragged, "ragged"),
    ] {
        fs::write(sandbox.path("c/certificate.json"), text).unwrap();
        let before = sandbox.contents("c");
        for command in ["verify c", "prove tak 4 --out c"] {
            let run = sandbox.run(command);
            run.is_refused("certificate.json is corrupt");
            run.is_refused(cause);
        }
        assert!(sandbox.contents("c") == before);
    }
}

#[test]
fn nothing_overwrites_another_certificate_or_a_users_files() {
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1");
    fs::create_dir(sandbox.path("mine")).unwrap();
    let taken = sandbox.proofs("c")[0].file_name().unwrap().to_str().unwrap().replace(".zst", "");
    for name in ["mine/thesis.tex", "c/jobs.txt", &format!("mine/{taken}")] {
        fs::write(sandbox.path(name), "precious").unwrap();
    }
    let before = (sandbox.contents("c"), sandbox.contents("mine"));

    sandbox.run("prove tak 4x5 --out c").is_refused("it holds a certificate for 4×4 Tak");
    sandbox.run("prove tak 4 --out mine").is_refused("no certificate");
    sandbox.run("prove tak 4 --out mine/thesis.tex").is_refused("mine/thesis.tex");
    sandbox.run("split tak 4 --out mine").is_refused("no certificate");
    sandbox.run("split tak 4 --out c").is_refused("jobs.txt");
    sandbox.run("export tak 4 -o mine/thesis.tex").is_refused("penult did not write it");
    sandbox.run("prove tak 4 --out c").exits(0);
    assert!((sandbox.contents("c"), sandbox.contents("mine")) == before);

    sandbox.run("verify c --unpack mine").is_refused("penult did not write it");
    assert_eq!(sandbox.contents("mine")[&taken], b"precious");
}

#[test]
fn exporting_and_unpacking_can_be_repeated() {
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1");
    sandbox.run("export tak 3 -o formula.cnf").exits(0);
    assert_eq!(
        sandbox.run("export tak 4 --tokens 7 -o formula.cnf --json").exits(0).json()["file"],
        "formula.cnf"
    );
    let formula = fs::read_to_string(sandbox.path("formula.cnf")).unwrap();
    assert!(sandbox.run("export tak 4 --tokens 7").stdout == formula);
    assert!(sandbox.run("export tak 4 --tokens 7 --json").json()["dimacs"] == formula);
    for folder in ["c", "c/certificate.json"] {
        sandbox.run(&format!("verify {folder} --unpack plain")).exits(0);
    }
}

#[test]
fn running_out_of_time_gives_unknown() {
    for solver in crate::support::SOLVERS {
        let sandbox = Sandbox::new();
        // The answer is yes, so nothing may call it impossible; and no solver is near to finding it.
        // The pattern keeps the families out of it.
        sandbox.write("pattern", vec!["?".repeat(20); 20].join("/").replacen('?', "#", 1));
        let run = sandbox
            .run(&format!(
                "prove tak 20 --tokens 157 --fix pattern --timeout 300ms --solver {solver} --out c --json"
            ))
            .exits(3);
        assert_eq!((run.numbers("unknown"), run.numbers("infeasible")), (vec![157], vec![]));
        assert_eq!(sandbox.run("verify c --json").exits(3).numbers("unknown"), [157]);
        assert!(sandbox.contents("c").keys().eq(["certificate.json"]));
    }
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1");
    assert_eq!(sandbox.run("verify c --timeout 0s --json").exits(3).numbers("unknown").len(), 17);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_program_quietly_with_its_verdict() {
    let sandbox = Sandbox::with_certificate("tests/frozen/certificate-1");
    for (arguments, code) in [
        ("export tak 8", 0),
        ("prove tak 3", 0),
        ("verify c --json", 0),
        ("check tak '#'", 1),
        ("--help", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(sandbox.command(arguments).stdout(writer)).exits(code).stderr, "");
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(sandbox.command("verify missing").stderr(writer)).exits(2);
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    for arguments in
        ["export tak 3 > /dev/full", "export tak 3 -o /dev/full", "check tak ../.. > /dev/full"]
    {
        Run::of(&mut Sandbox::new().shell(&format!("\"$0\" {arguments}")))
            .is_refused("No space left");
    }
}

//! What people expect of any command.

use crate::support::{Run, Sandbox};

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run("--help").exits(0).stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names =
        names.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    names.map(Into::into).collect()
}

#[test]
fn each_command_shows_an_example_of_itself() {
    let sandbox = Sandbox::new();
    let commands = commands(&sandbox);
    assert!(commands.len() > 10, "{commands:?}");
    for name in commands {
        let help = sandbox.run(&format!("{name} --help")).exits(0).stdout;
        let (_, examples) = help.split_once("\nExample").expect(&name);
        assert!(examples.contains(&format!("penult {name} ")), "{help}");
    }
}

#[test]
fn every_shell_completes_commands_and_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        sandbox
            .run(&format!("completions {shell}"))
            .exits(0)
            .prints("import")
            .prints("proof-format");
    }
    assert!(
        sandbox.run("completions zsh --json").json()["script"]
            .as_str()
            .unwrap()
            .contains("tak tic dnb")
    );
    sandbox.run("completions cmd").is_refused("bash");
}

#[test]
fn no_color_turns_colour_off_even_where_it_is_forced() {
    let sandbox = Sandbox::new();
    for arguments in ["--help", "prove --nonsense"] {
        let has_colour = |no_color| {
            let run = Run::of(
                sandbox.command(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color),
            );
            (run.stdout + &run.stderr).contains('\x1b')
        };
        assert!(has_colour("") && !has_colour("1"));
    }
}

#[test]
fn quiet_leaves_out_notes_but_not_results_or_errors() {
    let sandbox = Sandbox::new();
    sandbox.run("export tak 4 -o f.cnf").exits(0);
    sandbox.write("said", "s UNKNOWN\n");
    for arguments in ["import f.cnf --model said --out c", "search tak 4 --timeout 0.2 --json"] {
        let (loud, quiet) = (sandbox.run(arguments), sandbox.run(&format!("{arguments} --quiet")));
        assert!(!loud.stderr.is_empty() && quiet.stderr.is_empty(), "{loud:?} {quiet:?}");
        assert!(!quiet.stdout.is_empty() && loud.code == quiet.code);
    }
    sandbox.run("-q verify nowhere").is_refused("nowhere");
}

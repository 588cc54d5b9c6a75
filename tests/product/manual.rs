//! The examples in the manual work, and print what it shows.

use std::fs;
use std::os::unix::fs::symlink;

use itertools::Itertools;

use crate::support::{Run, Sandbox, project};

/// Runs each command in the `console` blocks of a page, and returns how many there were.
fn run_examples(page: &str, sandbox: &Sandbox) -> usize {
    for folder in ["games", "instances"] {
        symlink(project(folder), sandbox.path(folder)).unwrap();
    }
    let text = fs::read_to_string(project(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split_once("```").unwrap().0);
    let steps = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect_vec();
    for step in &steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let (shown, code) = shown.trim_end().rsplit_once("[exit ").unwrap_or((shown, "0]"));
        let run = Run::of(&mut sandbox.shell(&format!("PATH=${{0%/*}}:$PATH; {command}")));
        let printed = run.stdout + &run.stderr;
        assert_eq!(
            run.code,
            code.trim_end_matches(']').parse().ok(),
            "{page}: {command}\n{printed}"
        );
        // An ellipsis stands for any text.
        let rest = shown
            .split('…')
            .map(str::trim)
            .try_fold(&*printed, |rest, piece| Some(rest.split_once(piece)?.1));
        assert!(rest.is_some(), "{page}: {command} should print:\n{shown}\nbut prints:\n{printed}");
    }
    steps.len()
}

#[test]
fn the_tutorial_is_right() {
    let sandbox = Sandbox::new();
    assert!(run_examples("docs/tutorial.md", &sandbox) >= 8);
    assert_eq!(sandbox.read("smallest.svg").matches("<desc>").count(), 1);
    assert!(sandbox.read("spectra.tex").contains(r"\begin{tabular}"));
}

#[test]
fn the_examples_on_every_other_page_are_right() {
    let names = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let pages =
        names.filter(|name| name != "tutorial.md").map(|name| format!("docs/{}", name.display()));
    let pages =
        pages.chain(["README.md", "instances/README.md", "encodings/README.md"].map(Into::into));
    assert!(pages.map(|page| run_examples(&page, &Sandbox::new())).sum::<usize>() > 50);
}

#[test]
fn the_citation_has_this_version() {
    let citation = fs::read_to_string(project("CITATION.cff")).unwrap();
    assert!(citation.contains(concat!("\nversion: ", env!("CARGO_PKG_VERSION"), "\n")));
}

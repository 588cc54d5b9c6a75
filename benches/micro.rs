//! The encoder and the two checkers, each by itself: `cargo bench --bench micro`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use divan::Bencher;
use penult::{Board, Game, Options, Question, Status};

fn main() {
    divan::main();
}

fn one_thread() -> Options {
    let mut options = Options::default();
    options.jobs = NonZeroUsize::MIN;
    options
}

fn instance(n: usize) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("instances/tak-{n}x{n}"))
}

/// Builds the formula for "at most 2n²/5 tokens", and formats it as DIMACS.
#[divan::bench(args = [8, 11, 16, 32], max_time = 5)]
fn encode(bencher: Bencher, n: usize) {
    let tokens = format!("..{}", 2 * n * n / 5).parse().unwrap();
    let question = Question::new(Board::new(Game::Tak, n, n).unwrap(), tokens).unwrap();
    let options = one_thread();
    let export = penult::Export::new(&penult::Topic::Spectrum(question), &[], &options).unwrap();
    bencher.bench(|| export.write(io::sink()).unwrap());
}

/// Verifies a stored spectrum. Nearly all of that is decompressing and checking one proof.
#[divan::bench(args = [7, 8], max_time = 5)]
fn lrat_checker(bencher: Bencher, n: usize) {
    let (folder, options) = (instance(n), one_thread());
    bencher.bench(|| assert!(penult::verify(&folder, &options).unwrap().is_complete()));
}

/// Plays every move and finds every reply, for the smallest stored penult.
#[divan::bench(args = [7, 9, 11], max_time = 5)]
fn penult_verifier(bencher: Bencher, n: usize) {
    let verified = penult::verify(&instance(n), &one_thread()).unwrap();
    let report = verified.spectrum().unwrap();
    let position = report.witness(report.feasible()[0]).unwrap();
    bencher.bench(|| assert_eq!(penult::check(position).status(), Status::Penult));
}

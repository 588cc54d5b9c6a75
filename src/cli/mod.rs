//! The command line: one thin file for each command.

mod allocator;
mod args;
mod bound;
mod check;
mod completions;
mod construct;
mod count;
mod destination;
mod draw;
mod export;
mod failure;
mod game;
mod import;
mod input;
mod limits;
mod list;
mod merge;
mod mirror;
mod moves;
mod output;
mod play;
mod progress;
mod prove;
mod search;
mod sizes;
mod solve;
mod split;
mod table;
mod topic;
mod verify;
mod work;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Proves how many blue squares a penult of impartial Tak can have, with certificates that anyone can check.
///
/// A penult is a position in which every move lets the opponent win at once. Every game in which players
/// place tokens has them: Hex, Gomoku or one of your own, with one colour or two.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Exit codes:
  0    done
  1    a negative verdict: evidence fails its check, the position is not a penult, or a strategy fails
  2    bad usage, input that cannot be read, or a failure to write
  3    incomplete: time ran out, or evidence is absent
  130  interrupted"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    limits: limits::Limits,

    /// Print the result as one JSON object
    #[arg(long, global = true, display_order = 100)]
    json: bool,

    /// Print only results and errors: no progress and no notes
    #[arg(short, long, global = true, display_order = 101)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Prove(prove::Args),
    Verify(verify::Args),
    Check(check::Args),
    Construct(construct::Args),
    Bound(bound::Args),
    Export(export::Args),
    Import(import::Args),
    List(list::Args),
    Count(count::Args),
    Search(search::Args),
    Solve(solve::Args),
    Mirror(mirror::Args),
    Play(play::Args),
    Draw(draw::Args),
    Table(table::Args),
    Split(split::Args),
    Work(work::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let Cli { command, limits, json, quiet } =
        Cli::try_parse().unwrap_or_else(|error| failure::exit_with_usage(&error));
    progress::set_quiet(quiet);
    if matches!(command, Command::Count(_) | Command::Solve(_) | Command::Work(_)) {
        allocator::return_large_blocks();
    }
    let timeout = matches!(command, Command::Search(_)).then_some(search::DEFAULT_TIMEOUT);
    let exit = limits.enforce(timeout, json).and_then(|()| match command {
        Command::Prove(args) => prove::run(&args, json),
        Command::Verify(args) => verify::run(&args, json),
        Command::Check(args) => check::run(&args, json),
        Command::Construct(args) => construct::run(&args, json),
        Command::Bound(args) => bound::run(&args, json),
        Command::Export(args) => export::run(&args, json),
        Command::Import(args) => import::run(&args, json),
        Command::List(args) => list::run(&args, json),
        Command::Count(args) => count::run(&args, json),
        Command::Search(args) => search::run(&args, json),
        Command::Solve(args) => solve::run(&args, json),
        Command::Mirror(args) => mirror::run(&args, json),
        Command::Play(args) => play::run(&args, json),
        Command::Draw(args) => draw::run(&args, json),
        Command::Table(args) => table::run(&args, json),
        Command::Split(args) => split::run(args, json),
        Command::Work(args) => work::run(&args, json),
        Command::Merge(args) => merge::run(&args, json),
        Command::Completions(args) => completions::run(&args, Cli::command(), json),
    });
    // A solver that was left behind may still have a scratch file.
    penult::abandon_work();
    let exit = exit.unwrap_or_else(|error| failure::report(&error, json));
    ExitCode::from(exit.0)
}

//! `penult export`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use penult::{Error, Export, Options, Verified};
use serde_json::json;

use super::args::QuestionArgs;
use super::destination::DestinationArgs;
use super::input::folder_of;
use super::limits::stop;
use super::output::{Exit, complain, quoted, to_stdout};
use super::topic::TopicArgs;

/// Write the formula for a question in DIMACS, for another solver
#[derive(clap::Args)]
#[command(mut_arg("output", |arg| arg.help("The file to write [default: standard output]")), after_help = "\
Examples:
  penult export tak 8 --tokens ..27 -o at-most-27.cnf
  penult export tak 6 --tokens 16 | cadical
  penult export tak 7 --tokens 21 --list --listed smallest -o no-other.cnf
  penult export tak 10 --mirror axis -o mirror.cnf")]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,

    #[command(flatten)]
    topic: TopicArgs,

    /// With --list, start from the classes in this folder's list
    #[arg(long, value_name = "DIR", requires = "list")]
    listed: Option<PathBuf>,

    #[command(flatten)]
    destination: DestinationArgs,
}

pub fn run(args: &Args, json: bool) -> Result<Exit> {
    let listed = args.listed.as_deref().map(folder_of);
    let inputs = args.question.setting.inputs().chain(args.topic.input()).chain(listed);
    let output = args.destination.open(inputs)?;
    let question = args.question.question()?;
    let mut options = Options::default();
    options.stop = stop().clone();
    options.symmetry_breaking = !args.question.no_symmetry_breaking;
    let listed = match listed {
        Some(folder) => match penult::verify(folder, &options)? {
            Verified::List(listing) => {
                listing.rejected().iter().for_each(complain);
                listing.positions().to_vec()
            }
            _ => bail!("{} is not the certificate of a list", quoted(folder)),
        },
        None => Vec::new(),
    };
    let formula = Export::new(&args.topic.topic(question.clone())?, &listed, &options)?;
    // A list that was cut short would give another formula.
    ensure!(!options.stop.is_raised(), Error::Stopped("the formula was built"));

    let file = output.write(|out| formula.write(out), json)?;
    if json {
        let mut dimacs = Vec::new();
        if file.is_null() {
            formula.write(&mut dimacs)?;
        }
        let dimacs = file.is_null().then(|| String::from_utf8_lossy(&dimacs));
        let mut object = json!(question.setting());
        (object["file"], object["dimacs"]) = (file, json!(dimacs));
        to_stdout(|out| writeln!(out, "{object}"))?;
    }
    Ok(Exit::DONE)
}

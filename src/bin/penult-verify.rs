//! `penult verify`, compiled from the trusted code alone.

#[expect(dead_code, unused_imports, reason = "the prover uses more of the kernel than this does")]
#[path = "../kernel/mod.rs"]
mod kernel;
#[path = "../formats/results.rs"]
mod results;

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Checks a certificate of penult with nothing but the trusted code.
#[derive(Parser)]
#[command(
    name = "penult-verify",
    version,
    after_help = "\
Exit codes:
  0  the checkers accept all the evidence, and it settles the whole claim
  1  evidence fails its check, or shows that the claim is false
  2  bad usage, or a certificate that cannot be read
  3  evidence is absent"
)]
struct Args {
    /// The folder that holds certificate.json
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let json = args.json;
    verify(args).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "error: {error}");
        if json {
            let object = serde_json::json!({"error": error.to_string(), "exit_code": 2});
            let _ = writeln!(io::stdout(), "{object}");
        }
        ExitCode::from(2)
    })
}

fn verify(Args { mut folder, json }: Args) -> Result<ExitCode, Box<dyn std::error::Error>> {
    if folder.ends_with(kernel::certificate::read::FILE_NAME) && folder.is_file() {
        folder.pop();
    }
    let (_, judgement) = kernel::certificate::verify(&folder, &())?;
    let (words, verdict) = (fmt::from_fn(|f| judgement.write(f, Vec::new())), judgement.verdict());
    let text = if json {
        results::judgement(&judgement).to_string()
    } else {
        format!("{words}\n{verdict}")
    };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(verdict.exit_code().into()),
    }
}

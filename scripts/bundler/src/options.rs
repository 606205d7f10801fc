//! The command line.

use crate::judges;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use process_runner::process::{Limits, OUTPUT_LIMIT_MIB};
use std::path::PathBuf;

#[derive(Debug, clap::Parser)]
#[command(version, about = SUMMARY, long_about = description(), args_override_self = true, after_help = EXAMPLES)]
pub struct Options {
    /// The crates to bundle, by name or by path [default: all that have the dialect]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,

    #[arg(long, value_name = "NAME", help = format!("Check as this judge would: {} [default: the problem's own]", judges::names()))]
    pub judge: Option<String>,

    /// Write one problem's bundle to FILE instead; `-` is stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Bundle the variant of this name from the problem's Cargo.toml, and check it on samples/NAME/
    /// [default: the judge's, or else `default`]
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<String>,

    /// Inline no published crate, for a judge that has them all
    #[arg(long)]
    pub keep_crates: bool,

    /// Check with this compiler [default: the judge's, the pinned one, or the local rustc]
    #[arg(long, value_name = "PATH")]
    pub rustc: Option<PathBuf>,

    /// Check in this edition [default: the judge's, or else the crate's own]
    #[arg(long, value_name = "YEAR", value_parser = PossibleValuesParser::new(EDITIONS).try_map(|year| year.parse::<u16>()))]
    pub edition: Option<u16>,

    /// Write the same file without building it or running its samples (rustc still
    /// type-checks the drafts, to choose one and to keep its meaning)
    #[arg(long)]
    pub no_verify: bool,

    /// Bundle the workspace that holds DIR [default: the current folder; for scripts/bundle, its own]
    #[arg(long, value_name = "DIR")]
    pub workspace: Option<PathBuf>,
}

const SUMMARY: &str = "Bundles each problem into one main.rs to paste into an online judge.";

fn description() -> String {
    let (seconds, memory) = (Limits::DEFAULT.time.as_secs(), Limits::DEFAULT.memory_mib);
    format!(
        "{SUMMARY}

The file needs only the standard library. It is compiled with `rustc -O` and run on the
problem's samples (by default at most {seconds} seconds, {memory} MiB of memory and {OUTPUT_LIMIT_MIB} MiB of output
each), and only then written to target/submit/PROBLEM/main.rs. Reports go to stderr. If a
problem fails, its old file is removed, the others go on, and the exit code is 1.

If rustup lacks the judge's compiler, it installs that once. RUSTUP_AUTO_INSTALL=0 forbids it."
    )
}

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

const EXAMPLES: &str = "Examples:
  scripts/bundle                                     every problem
  scripts/bundle pawn-paths --judge luogu            checked as Luogu would
  scripts/bundle knight-gather --dialect minus-one   the variant that prints -1
  scripts/bundle pawn-paths -o -                     to stdout, for a clipboard";

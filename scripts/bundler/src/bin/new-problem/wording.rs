//! What `scripts/new` says.

use crate::listener::Click;
use crate::page::Page;
use bundler::judges::Judge;

const BUNDLE: &str = match cfg!(windows) {
    true => "cargo run -q -p bundler --",
    false => "scripts/bundle",
};

pub fn next_steps(name: &str, has_judge: bool) -> String {
    let judge = if has_judge { "" } else { " --judge JUDGE" };
    format!(
        "Created {name}. Next, from the workspace's root:
  1. Put NAME.in and NAME.out pairs in {name}/samples, or: oj download -d {name}/samples URL
  2. Write the solution in {name}/src/main.rs
  3. cargo test -p {name}
  4. {BUNDLE} {name}{judge}
  5. Paste target/submit/{name}/main.rs"
    )
}

pub fn invitation(port: u16) -> String {
    format!(
        "Listening on localhost:{port}
On a problem's or a contest's page, click the green plus of Competitive Companion. Ctrl-C gives up.
That extension for Chrome and Firefox is at https://github.com/jmerle/competitive-companion"
    )
}

pub fn unused_name(name: &str) -> String {
    format!("This is a contest, so its problems get their own names, not {name}.")
}

pub fn added_samples(name: &str, count: usize) -> String {
    match count {
        0 => format!("{name} exists, and lacks no sample."),
        _ => format!("{name} exists; added {}.", samples(count)),
    }
}

/// One line, and below it what the user should know.
pub fn created(name: &str, judge: &Judge, page: &Page) -> String {
    let count = page.runnable_samples().len();
    let mut facts = vec![samples(count)];
    facts.extend(page.seconds().map(|seconds| format!("{seconds} s")));
    facts.extend(page.mebibytes().map(|mib| format!("{mib} MiB")));
    facts.push(match &judge.name {
        Some(judge) => format!("for {judge}"),
        None => "no known judge".to_string(),
    });
    let (title, facts) = (&page.title, facts.join(", "));
    let mut lines = vec![format!("Created {name} ({title}): {facts}")];
    if page.is_interactive() {
        lines.push(
            "it is interactive, so it is compiled only; read with plain `input!`".to_string(),
        );
    } else if count == 0 {
        lines.push(format!(
            "the page had no samples; put NAME.in and NAME.out pairs in {name}/samples"
        ));
    }
    let files = page.files().join(" and ");
    if !files.is_empty() {
        lines.push(format!(
            "its judge wants {files}; the samples run on the files that its Cargo.toml names"
        ));
    }
    lines.join("\n  ")
}

fn samples(count: usize) -> String {
    format!("{count} sample{}", if count == 1 { "" } else { "s" })
}

/// `None` if no problem is new.
pub fn steps_after_click(new_names: &[String]) -> Option<String> {
    let name = match new_names {
        [] => return None,
        [only] => only,
        _ => "NAME",
    };
    Some(format!(
        "Next: write {name}/src/main.rs, run `cargo test -p {name}` and `{BUNDLE} {name}`, and paste \
         target/submit/{name}/main.rs"
    ))
}

/// The extension sends a contest in order, so the missing problems are most likely the last.
pub fn missing(click: &Click) -> Option<String> {
    let (count, expected, last) = (click.pages.len(), click.expected, click.pages.last()?);
    (count < expected).then(|| {
        format!(
            "only {count} of {expected} problems arrived, the last being {}; listen and click again \
             for the missing {}",
            last.title, expected - count
        )
    })
}

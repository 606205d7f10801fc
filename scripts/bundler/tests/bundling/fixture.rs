//! A throwaway workspace with a `common` and one problem, `demo`.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use tempfile::TempDir;
use testkit::outcome::{Outcome, run};

pub const BUNDLE: &str = "target/submit/demo/main.rs";

pub struct Fixture(TempDir);

fn repository() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.nth(2).unwrap()
}

/// A build folder that outlives the test, so that crates are compiled only once.
pub fn cache(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

impl Fixture {
    pub fn empty() -> Fixture {
        Fixture(tempfile::tempdir().unwrap())
    }

    /// `files` is as for `add`, and may replace any file of the bare workspace.
    pub fn new(files: &str) -> Fixture {
        // Cargo tells the crates in its cache apart by version.
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let fixture = Fixture::empty();
        let package = "version.workspace = true\nedition.workspace = true\n\
                       [dependencies]\nproconio = '=0.5.0'\nitertools = '=0.14.0'";
        fixture.add(&format!(
            "--- Cargo.toml
            [workspace]
            resolver = '2'
            members = ['demo', 'common']
            package = {{ version = '0.0.{serial}', edition = '2021' }}
            --- common/Cargo.toml\n[package]\nname = 'common'\n{package}
            --- common/src/lib.rs
            --- demo/Cargo.toml\n[package]\nname = 'demo'\n{package}
            common.path = '../common'
            --- demo/src/main.rs
            fn main() {{}}"
        ));
        fs::copy(repository().join("Cargo.lock"), fixture.path("Cargo.lock")).unwrap();
        fixture.add(files);
        fixture
    }

    pub fn of_repository() -> Fixture {
        fn copy(from: &Path, to: &Path) {
            fs::create_dir_all(to).unwrap();
            for entry in fs::read_dir(from).unwrap() {
                let name = entry.unwrap().file_name();
                let (from, to) = (from.join(&name), to.join(&name));
                if from.is_file() {
                    fs::copy(from, to).unwrap();
                } else if name != "target" && name != ".git" {
                    copy(&from, &to);
                }
            }
        }
        let fixture = Fixture::empty();
        copy(repository(), &fixture.path(""));
        fixture
    }

    /// A line `--- PATH` starts a file, and a line `+++ PATH` adds to one.
    pub fn add(&self, files: &str) {
        let mut name = "";
        for line in files.lines().map(str::trim_start) {
            match line.split_at_checked(4) {
                Some(("--- ", path)) => {
                    name = path;
                    self.write(name, "");
                }
                Some(("+++ ", path)) => name = path,
                _ if name.is_empty() => assert_eq!(line, "", "text before the first file"),
                _ => self.write(name, self.read(name) + line + "\n"),
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{old} is not in {name}");
        self.write(name, self.read(name).replace(old, new));
    }

    pub fn write_program(&self, name: &str, script: &str) {
        // A copy by another process, as a file that this one wrote may still be busy.
        self.write("script.sh", script);
        run(self.command("install", "-D script.sh").arg(name)).ends(0, &[]);
    }

    /// From now on `rustup` is a mock that logs its calls and has one toolchain, of this
    /// version: the local compiler with `--cfg mock`.
    pub fn with_rustup(&self, version: &str) -> &Fixture {
        let rustc = format!(
            "#!/bin/sh\n[ \"$1\" != -V ] || exec echo rustc {version}\nexec rustc --cfg mock \"$@\"\n"
        );
        self.write_program("mock/judge-rustc", &rustc);
        let rustup = format!(
            "#!/bin/sh
            echo \"$*\" >>\"${{0%/*}}/calls\"
            case $1 in toolchain) echo {version}-mock ;; override) cat \"${{0%/*}}/overrides\" ;; which) echo \"${{0%/*}}/judge-rustc\" ;; esac\n"
        );
        self.write_program("mock/rustup", &rustup);
        self
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace());
        command.env("CARGO_TARGET_DIR", cache("fixtures"));
        // The crates that a judge supplies need not be fast here.
        command.env("CARGO_PROFILE_KEPT_CRATES_OPT_LEVEL", "0");
        let path = std::env::var_os("PATH").unwrap();
        // The toolchain's own folder spares each call a pass through rustup.
        let toolchain = Path::new(env!("CARGO")).with_file_name("");
        let folders = [self.path("mock"), toolchain]
            .into_iter()
            .chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(folders).unwrap());
        command.current_dir(self.0.path());
        command
    }

    pub fn bundler(&self, arguments: &str) -> Outcome {
        run(&mut self.command(env!("CARGO_BIN_EXE_bundler"), arguments))
    }

    /// What a program here prints, given the file `input` if there is one.
    pub fn output_of(&self, program: &str) -> String {
        let mut command = self.command(self.path(&format!("{program}{EXE_SUFFIX}")), "");
        if let Ok(input) = File::open(self.path("input")) {
            command.stdin(input);
        }
        run(&mut command).ends(0, &[]).stdout
    }

    /// As in a release build, `debug_assertions` is off.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = self.command(env!("CARGO"), arguments);
        cargo.envs([("CARGO_INCREMENTAL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "0")]);
        cargo.env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false");
        cargo
    }

    pub fn cargo_output(&self) -> String {
        // Every fixture's executable has the same path.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        run(&mut self.cargo("build --quiet --package demo")).ends(0, &[]);
        self.output_of(cache("fixtures/debug/demo").to_str().unwrap())
    }

    /// Builds the bundle without a warning, and runs it.
    pub fn bundle_output(&self, rustc: &str, edition: &str) -> String {
        let arguments = format!("-D warnings -Cdebug-assertions=off --edition {edition} {BUNDLE}");
        run(&mut self.command(rustc, &arguments)).ends(0, &[]);
        self.output_of("main")
    }

    /// Requires the bundle to print just what the Cargo build does. Returns the bundle.
    #[track_caller]
    pub fn bundles_faithfully(&self) -> String {
        let expected = self.cargo_output();
        assert_ne!(expected, "", "a silent program proves nothing");
        let report = self.bundler("--no-verify").ends(0, &[]).stderr;
        assert!(!report.contains("kept more"), "{report}");
        assert_eq!(self.bundle_output("rustc", "2021"), expected);
        self.read(BUNDLE)
    }
}

#[track_caller]
pub fn bundles_faithfully(files: &str) -> String {
    Fixture::new(files).bundles_faithfully()
}

/// The `file:line: ` of the line marked `// here`.
pub fn marked_place(files: &str) -> String {
    let lines: Vec<_> = files.lines().map(str::trim_start).collect();
    let mark = lines.iter().position(|l| l.ends_with("// here")).unwrap();
    let header = lines[..mark].iter().rposition(|l| l.starts_with("--- "));
    let header = header.unwrap();
    format!("{}:{}: ", &lines[header][4..], mark - header)
}

/// Requires a failure that opens with the marked place.
#[track_caller]
pub fn is_refused(files: &str, phrase: &str) -> Outcome {
    let place = format!("error: demo: {}", marked_place(files));
    let fixture = Fixture::new(files);
    let run = fixture.bundler("").ends(1, &[&place, phrase]);
    assert!(!fixture.path(BUNDLE).exists());
    run
}

/// A problem with one sample that has no input.
pub fn problem(main: &str, answer: &str) -> Fixture {
    Fixture::new(&format!(
        "--- demo/src/main.rs\n{main}\n--- demo/samples/one.in\n--- demo/samples/one.out\n{answer}"
    ))
}

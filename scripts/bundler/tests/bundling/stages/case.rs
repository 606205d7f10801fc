//! A `demo` with a `common` and an `extra`, loaded, shaken and linked without Cargo. Nothing
//! falls back on keeping more here, so a mistake of the shaker shows.

use crate::fixture::{BUNDLE, Fixture};
use anyhow::{Result, bail};
use bundler::load::Loader;
use bundler::shake::{Draft, Keep, Level, shake};
use bundler::syntax::program::Program;
use bundler::syntax::text::Text;
use bundler::syntax::{Parsed, Unit};
use bundler::workspace::Workspace;
use bundler::workspace::dialects::{DEFAULT, Dialects};
use bundler::workspace::graph::{Graph, SOLUTION};
use cargo_metadata::Message;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::LazyLock;
use std::thread;
use testkit::outcome::run;

pub fn template() -> Fixture {
    Fixture::new(
        "+++ demo/Cargo.toml\nextra.path = '../extra'
        +++ common/Cargo.toml\nextra.path = '../extra'
        --- extra/Cargo.toml\npackage = { name = 'extra', version.workspace = true, edition = '2021' }
        --- extra/src/lib.rs",
    )
}

static CRATES: LazyLock<Graph> = LazyLock::new(|| {
    let fixture = template();
    let workspace = Workspace::find(&fixture.path("")).unwrap();
    workspace
        .crates(workspace.problem("demo").unwrap())
        .unwrap()
});

/// The flags that offer Cargo's builds of proconio and itertools to rustc.
pub static REAL_CRATES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let built = run(&mut template().cargo("build --package common --message-format=json"));
    let mut flags = Vec::new();
    for message in Message::parse_stream(built.ends(0, &[]).stdout.as_bytes()) {
        if let Message::CompilerArtifact(artifact) = message.unwrap()
            && ["proconio", "itertools"].contains(&&artifact.target.name[..])
        {
            let file = &artifact.filenames[0];
            flags.push(format!("--extern={}={file}", artifact.target.name));
            flags.push(format!("-Ldependency={}", file.parent().unwrap()));
        }
    }
    flags
});

pub struct Case {
    files: Fixture,
    pub crates: Graph,
    /// Whether the real proconio and itertools are inlined, not their stand-ins.
    pub inlines_real: bool,
}

impl Deref for Case {
    type Target = Fixture;
    fn deref(&self) -> &Fixture {
        &self.files
    }
}

impl Case {
    /// `files` is as for `Fixture::add`.
    pub fn new(files: &str) -> Case {
        let (fixture, mut crates) = (Fixture::empty(), CRATES.clone());
        fixture
            .add("--- common/src/lib.rs\n--- extra/src/lib.rs\n--- demo/src/main.rs\nfn main() {}");
        fixture.add(files);
        for id in crates.ids() {
            let source = &mut crates[id];
            if source.is_own() {
                let file = if id == SOLUTION { "main" } else { "lib" };
                source.root_file = fixture.path(&format!("{}/src/{file}.rs", source.name));
            }
        }
        Case {
            files: fixture,
            crates,
            inlines_real: false,
        }
    }

    pub fn of(common: &str, main: &str) -> Case {
        Case::new(&format!(
            "--- common/src/lib.rs\n{common}\n--- demo/src/main.rs\n{main}"
        ))
    }

    /// Hands the loaded crates to `stages`, on a stack as large as the bundler's.
    pub fn with_units<T: Send>(&self, stages: impl Fn(&[Unit]) -> Result<T> + Sync) -> Result<T> {
        let work = || {
            let (root, dialect) = (self.path(""), Dialects::default().get(DEFAULT)?);
            let mut loader = Loader::new(&root, &self.crates, &dialect);
            let real = Vec::from_iter(self.crates.ids().filter(|_| self.inlines_real));
            let units = loader.units(&real)?;
            let common = self.crates[SOLUTION].dependency("common").unwrap();
            let is_named = units[0].code.text.code().contains("common::");
            if is_named && units.iter().all(|unit| unit.id != common) {
                bail!(loader.obstacle(common));
            }
            stages(&units)
        };
        let builder = thread::Builder::new().stack_size(bundler::STACK_BYTES);
        thread::scope(|scope| builder.spawn_scoped(scope, work).unwrap().join().unwrap())
    }

    pub fn draft(&self, units: &[Unit]) -> Result<Draft> {
        let mut draft = shake(
            &Program::new(&self.crates, units),
            Level(Keep::Items, Keep::Items),
        )?;
        draft
            .refusal
            .take()
            .map_or(Ok(draft), |(_, error)| Err(error))
    }

    pub fn bundle(&self, edition: u16) -> Result<String> {
        self.with_units(|units| self.link(units, edition))
    }

    /// A bundle for each of several solutions, with the libraries loaded only once.
    pub fn bundle_each(&self, mains: &[&str]) -> Vec<String> {
        self.write("demo/src/main.rs", mains[0]);
        let bundles = self.with_units(|units| {
            let with_main = |main: &&str| {
                let solution = units[0].with(Rc::new(Parsed::new(Text::generated(main))?));
                self.link(&[&[solution], &units[1..]].concat(), 2021)
            };
            mains.iter().map(with_main).collect()
        });
        bundles.unwrap()
    }

    fn link(&self, units: &[Unit], edition: u16) -> Result<String> {
        let mut shaken = Vec::new();
        for unit in self.draft(units)?.units {
            shaken.push(unit.with(Rc::new(Parsed::new(unit.code.clone())?)));
        }
        let bundle =
            bundler::link::link("demo", &Program::new(&self.crates, &shaken), &[], edition)?;
        Ok(bundle.text.code().to_string())
    }

    /// What the program prints when its crates are built apart, as Cargo builds them.
    pub fn unbundled_output(&self) -> String {
        let mut flags = Vec::new();
        for (name, file, kind) in [
            ("extra", "lib", "lib"),
            ("common", "lib", "lib"),
            ("demo", "main", "bin"),
        ] {
            let file = format!("{name}/src/{file}.rs");
            if self.read(&file).is_empty() {
                continue;
            }
            let mut rustc = self.command("rustc", "--edition=2021 -Cdebug-assertions=off -Lapart");
            rustc.args([
                &file,
                "--crate-name",
                name,
                "--crate-type",
                kind,
                "--out-dir=apart",
            ]);
            run(rustc.args(&*REAL_CRATES).args(&flags)).ends(0, &[]);
            flags.push(format!("--extern={name}=apart/lib{name}.rlib"));
        }
        self.output_of("apart/demo")
    }

    /// Requires the bundle to print just what the crates do. Returns the bundle.
    #[track_caller]
    pub fn bundles_faithfully(&self) -> String {
        let expected = self.unbundled_output();
        assert_ne!(expected, "", "a silent program proves nothing");
        let bundle = self.bundle(2021).unwrap();
        self.write(BUNDLE, &bundle);
        assert_eq!(self.bundle_output("rustc", "2021"), expected, "{bundle}");
        bundle
    }
}

#[track_caller]
pub fn bundles_faithfully(files: &str) -> String {
    Case::new(files).bundles_faithfully()
}

/// The text on one line, with single spaces.
pub fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

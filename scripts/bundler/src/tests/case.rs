//! A `demo` with a `common` and an `extra`, put through the pipeline's own `Drafter` and linker.
//! Only the smallest draft is made, and no compiler checks it, so a mistake of the shaker shows.

use super::fixture::{BUNDLE, Fixture, with_extra};
use crate::link::{Layout, link};
use crate::resolve::{Location, Program};
use crate::select::{Drafter, Recipe};
use crate::shake::tests::explain::why_kept;
use crate::shake::{Draft, Level};
use crate::syntax::text::Text;
use crate::with_large_stack;
use crate::workspace::Workspace;
use crate::workspace::graph::{CrateId, Graph, SOLUTION};
use anyhow::{Result, bail};
use problem_settings::dialects::{DEFAULT, Dialects};
use std::collections::HashMap;
use std::ops::Deref;
use std::sync::LazyLock;

/// Cargo is asked once, and each case points the graph at its own files.
static CRATES: LazyLock<Graph> = LazyLock::new(|| {
    let fixture = with_extra();
    let workspace = Workspace::find(&fixture.path("")).unwrap();
    (workspace.crates(workspace.problem("demo").unwrap())).unwrap()
});

pub struct Case {
    files: Fixture,
    pub crates: Graph,
    pub recipe: Recipe,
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
            recipe: Recipe::new(Level::SMALLEST, &[]),
        }
    }

    pub fn of(common: &str, main: &str) -> Case {
        Case::new(&format!(
            "--- common/src/lib.rs\n{common}\n--- demo/src/main.rs\n{main}"
        ))
    }

    pub fn id(&self, library: &str) -> CrateId {
        self.crates[SOLUTION].dependency(library).unwrap()
    }

    fn with_drafter<T: Send>(
        &self,
        stages: impl FnOnce(&mut Drafter) -> Result<T> + Send,
    ) -> Result<T> {
        with_large_stack(|| {
            let (root, dialect) = (self.path(""), Dialects::default().get(DEFAULT)?);
            let run_cargo = || bail!("a case has no build by Cargo");
            stages(&mut Drafter::new(&root, &self.crates, &dialect, run_cargo))
        })
    }

    /// Asks something of the crates as they are loaded, before shaking.
    pub fn inspect<T: Send>(&self, question: impl FnOnce(&Program) -> T + Send) -> T {
        let answer = self.with_drafter(|drafter| {
            let units = drafter.loader.units(&self.recipe.real)?;
            Ok(question(&Program::new(&self.crates, &units)))
        });
        answer.unwrap()
    }

    fn draft(&self, drafter: &mut Drafter) -> Result<Draft> {
        (drafter.draft(&self.recipe)?).or_else(|refusal| bail!(refusal.obstacle.reason))
    }

    /// What shaking leaves of `common`.
    pub fn shaken_common(&self) -> String {
        let code =
            self.with_drafter(|drafter| Ok(self.draft(drafter)?.units[1].code.code().to_string()));
        code.unwrap()
    }

    fn link(&self, drafter: &mut Drafter, edition: u16) -> Result<String> {
        let draft = self.draft(drafter)?;
        let units = draft.parse(&HashMap::new())?;
        let bundle = link(
            "demo",
            &Program::new(&self.crates, &units),
            &draft.unread,
            edition,
            Layout::AsWritten,
        )?;
        Ok(bundle.text.code().to_string())
    }

    pub fn bundle(&self, edition: u16) -> Result<String> {
        self.with_drafter(|drafter| self.link(drafter, edition))
    }

    /// A bundle for each of several solutions, with the libraries loaded only once.
    pub fn bundle_each(&self, mains: &[&str]) -> Vec<String> {
        let bundles = self.with_drafter(|drafter| {
            let with_main = |main: &&str| {
                drafter.loader.replace_solution(Text::generated(main))?;
                self.link(drafter, 2021)
            };
            mains.iter().map(with_main).collect()
        });
        bundles.unwrap()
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

    /// Why the shaker keeps what stands at this offset of `common`.
    pub fn why_kept(&self, offset: usize) -> String {
        let krate = self.id("common");
        self.inspect(|program| why_kept(program, Location { krate, offset }))
    }
}

#[track_caller]
pub fn bundles_faithfully(files: &str) -> String {
    Case::new(files).bundles_faithfully()
}

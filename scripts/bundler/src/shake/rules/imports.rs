//! When an import is live.

use super::Rules;
use crate::resolve::{Expansion, Res, Root};
use crate::shake::logic::Fact::{self, GlobImported, Live, Open};
use crate::shake::logic::Role;
use crate::shake::parts::PartId;
use crate::shake::std_traits;
use crate::syntax::scan::{DefKind, Path, Visibility};

impl<'a> Rules<'a, '_> {
    pub(super) fn add_import(&mut self, me: PartId, expansion: &Expansion, path: &'a Path) {
        let (program, module) = (self.program, me.module(self.program));
        // Only code inside a module sees its private imports.
        let in_view = match path.visibility {
            Visibility::Private => Live(module),
            _ => Open(module),
        };
        if path.is_glob() {
            return self.add_glob(me, in_view, expansion, path);
        }
        let local_name = path.local_name();
        self.when_mentioned(me, &[in_view], Role::Item, local_name);
        self.when_mentioned(me, &[in_view], Role::Prefix, local_name);
        if !program.resolve_macro(expansion, path).is_empty() {
            self.when_mentioned(me, &[in_view], Role::Macro, local_name);
        }
        self.add_trait_import(me, in_view, expansion, path);
        // A crate is imported as `_` for what it does when linked.
        let is_crate = matches!(program.root(expansion, path), Some(Root::Crate(_)));
        if is_crate && path.imports_one_word() && local_name == "_" {
            self.always(me);
        }
    }

    /// A trait is imported for its methods, under whatever name and through however many others.
    fn add_trait_import(
        &mut self,
        me: PartId,
        in_view: Fact<'a>,
        expansion: &Expansion,
        path: &Path,
    ) {
        for res in self.program.resolve_type(expansion, path).found {
            let name = match res {
                Res::Def(id) => {
                    let (_, item) = self.program.definition(id);
                    (item.kind == DefKind::Trait).then_some(&item.name[..])
                }
                Res::Std(path) if !path.is_inside("os") => std_traits::find(path.name()),
                // It may be a trait whose methods are not known.
                Res::Std(_) | Res::Unknown => return self.logic.rule(&[in_view], Live(me)),
                Res::Module(_) | Res::TypeParameter | Res::UnreadCrate(_) => None,
            };
            if let Some(name) = name {
                self.when_trait_used(me, in_view, name);
            }
        }
    }

    /// A glob of one of the crate's own modules stays only if that module does.
    fn add_glob(&mut self, me: PartId, in_view: Fact<'a>, expansion: &Expansion, glob: &Path) {
        let program = self.program;
        if let Some(&Res::Module(scope)) = program.resolve_type(expansion, glob).certain()
            && let Some(module) = PartId::of_module(program, scope)
            && module.krate == me.krate
        {
            self.logic.rule(&[in_view], GlobImported(module));
            self.logic.rule(&[in_view, Live(module)], Live(me));
        } else {
            self.logic.rule(&[in_view], Live(me));
        }
    }
}

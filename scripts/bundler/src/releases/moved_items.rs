//! Dates the paths that std has added for older items. Clippy dates an item, not the way to it.

use super::new_feature::NewFeature;
use crate::resolve::{Program, Res};
use crate::syntax::conditions::{self, Options};

/// The minor number of the first release that has them, a module, and names in it.
const PATHS: [(u64, &str, &str); 3] = [
    (
        64,
        "ffi",
        "c_char c_double c_float c_int c_long c_longlong c_schar c_short c_uchar c_uint c_ulong \
         c_ulonglong c_ushort",
    ),
    (66, "os", "fd"),
    (76, "hash", "DefaultHasher RandomState"),
];

pub fn find(whole: &Program, cfgs: Options) -> Vec<NewFeature> {
    let mut features = Vec::new();
    for (expansion, path) in whole.paths() {
        for (since, module, names) in PATHS {
            let is_listed = |name: &&String| names.split(' ').any(|listed| listed == *name);
            let Some(name) = path.segments.iter().find(is_listed) else {
                continue;
            };
            let is_there = |res: &Res| matches!(res, Res::Std(found) if found.is_inside(module));
            if whole
                .resolve_type(expansion, path)
                .found
                .iter()
                .any(is_there)
                && conditions::all_hold(&path.place.conditions, cfgs) != Some(false)
            {
                let what = format!("`std::{module}::{name}`");
                features.push(NewFeature::new(path.offset, what, since));
            }
        }
    }
    features
}

//! No files of `src/` import each other in a circle, and no folders do.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, ItemMod, ItemUse, UseTree, Visibility, visit::Visit};

/// Such as `["api", "fields", "list"]`. The crate itself has no names.
type Names = Vec<String>;

/// What one file says. Its tests are left out.
#[derive(Default)]
struct Module {
    defines: BTreeSet<String>,
    /// The path behind each name that a `use` brings in.
    imports: BTreeMap<String, Names>,
    /// Every path that its code needs. A `pub use` only passes a name on.
    needs: Vec<Names>,
}

impl Module {
    fn read(source: &str) -> Self {
        let file = syn::parse_file(source).unwrap();
        let mut module = Self { defines: file.items.iter().filter_map(name_of).collect(), ..Self::default() };
        module.visit_file(&file);
        module
    }

    fn add_imports(&mut self, tree: &UseTree, mut path: Names, is_needed: bool) {
        let (name, alias) = match tree {
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_imports(tree, path.clone(), is_needed));
            }
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_imports(&step.tree, path, is_needed);
            }
            UseTree::Name(last) => (last.ident.to_string(), None),
            UseTree::Rename(last) => (last.ident.to_string(), Some(last.rename.to_string())),
            UseTree::Glob(_) => ("self".into(), Some("*".into())),
        };
        if name != "self" {
            path.push(name);
        }
        if is_needed {
            self.needs.push(path.clone());
        }
        self.imports.insert(alias.or(path.last().cloned()).unwrap(), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_imports(&item.tree, Names::new(), matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.needs.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let names_of = |path: &str| {
            let names = path.trim_end_matches(".rs").split(['/', '\\']);
            names.filter(|name| !["mod", "lib"].contains(name)).map(String::from).collect()
        };
        Self(files.into_iter().map(|(path, source)| (names_of(path), Module::read(source))).collect())
    }

    /// The file that defines what `path` means in `module`, unless that is outside the crate.
    fn resolve(&self, module: &[String], path: &[String]) -> Option<Names> {
        let Some((name, rest)) = path.split_first() else { return Some(module.into()) };
        let child = [module, std::slice::from_ref(name)].concat();
        let here = &self.0[module];
        match (&**name, here.imports.get(name)) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(module.split_last()?.1, rest),
            ("self", _) => self.resolve(module, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ if here.defines.contains(name) => Some(module.into()),
            // `use serde::serde` would otherwise never end.
            (_, Some(import)) if import[0] != *name => self.resolve(module, &[import, rest].concat()),
            _ if here.imports.contains_key("*") || here.imports.values().all(|import| import[0] != *name) => {
                self.defined_below(module, name)
            }
            _ => None,
        }
    }

    /// For the names that a glob or a macro passes on.
    fn defined_below(&self, module: &[String], name: &str) -> Option<Names> {
        let is_definer =
            |(names, other): &(&Names, &Module)| names.starts_with(module) && other.defines.contains(name);
        self.0.iter().find(is_definer).map(|(names, _)| names.clone())
    }

    /// From each file or folder to those beside it that it needs. A `mod.rs` stands beside the files of its folder.
    fn arrows(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut arrows = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, module) in &self.0 {
            let is_ours = |path: &&Names| {
                let child = [from, &path[..1]].concat();
                ["crate", "super", "self"].contains(&&*path[0])
                    || self.0.contains_key(&child)
                    || module.imports.contains_key(&path[0])
            };
            for to in module.needs.iter().filter(is_ours).filter_map(|path| self.resolve(from, path)) {
                let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
                let [from, to] = [from, &to].map(|names| match names.get(..=shared) {
                    Some(beside) => beside.join("/"),
                    None => format!("{}/mod", names.join("/")),
                });
                if from != to {
                    arrows.entry(from).or_default().insert(to);
                }
            }
        }
        arrows
    }

    /// The arrows that are left once whatever is only needed, or only needs, has been taken away.
    fn circles(&self) -> Vec<String> {
        let mut arrows = self.arrows();
        loop {
            let needy: BTreeSet<_> = arrows.keys().cloned().collect();
            let needed: BTreeSet<_> = arrows.values().flatten().cloned().collect();
            arrows.values_mut().for_each(|targets| targets.retain(|target| needy.contains(target)));
            arrows.retain(|from, targets| needed.contains(from) && !targets.is_empty());
            if arrows.len() == needy.len() {
                return arrows.iter().map(|(from, to)| format!("{from} needs {to:?}")).collect();
            }
        }
    }
}

#[test]
fn the_source_has_no_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        if name.ends_with(".rs") && !name.ends_with("tests.rs") && !name.starts_with("bin") {
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    let source = Crate::new(files.iter().map(|(name, text)| (&**name, &**text)));
    assert!(source.arrows()["http"].contains("api"));
    assert_eq!(source.circles(), [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_passed_on_name_and_between_folders() {
    let circles = |last: &str| {
        let files = [
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "mod one; mod two; pub use {one::One, two::Two};"),
            ("a/one.rs", "use super::Two; pub struct One(Two, crate::b::Bee);"),
            ("b.rs", "pub struct Bee;"),
            ("c.rs", "pub struct Sea(crate::a::One);"),
            ("a/two.rs", last),
        ];
        Crate::new(files).circles().len()
    };
    assert_eq!(circles("pub struct Two;"), 0);
    assert_eq!(circles("pub struct Two(Box<crate::a::One>);"), 2);
    assert_eq!(circles("use crate::c; pub struct Two; fn f(_: c::Sea) {}"), 2);
}

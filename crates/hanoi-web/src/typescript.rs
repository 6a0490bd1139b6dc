//! Keeps `page/src/types.ts` as the Rust types have it.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

const HEAD: &str = "\
// The JSON that the engine sends and takes. Counts are strings, since they can pass 2^53.
// `HANOI_UPDATE=1 cargo test -p hanoi-web` writes this file from the Rust types.
";

/// Each type's declaration, by its name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_none() {
            return;
        }
        let lines: Vec<String> =
            T::decl(&config).lines().map(|line| line.trim_end().into()).collect();
        let declaration = format!("\nexport {}\n", lines.join("\n"));
        match self.0.insert(T::ident(&config), declaration.clone()) {
            Some(namesake) => assert_eq!(namesake, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_engine() {
    let mut all = Declarations::default();
    all.visit::<hanoi_app::Command>();
    all.visit::<hanoi_engine::Rung>();
    all.visit::<crate::class::arrival::Delivered>();
    all.visit::<crate::class::arrival::Delivery>();
    all.visit::<crate::class::checked::Checked>();
    all.visit::<crate::class::course::Course>();
    all.visit::<crate::class::download::Enrolled<'_>>();
    all.visit::<crate::class::marks::Marks>();
    all.visit::<crate::class::settings::Settings>();
    all.visit::<crate::map::PositionMap>();
    all.visit::<crate::screen::Progress>();
    all.visit::<crate::screen::Screen<'_>>();
    all.visit::<crate::session::Search>();
    all.visit::<crate::shelf::Merged>();
    all.visit::<crate::shelf::Survey>();
    all.visit::<crate::worksheet::Worksheet>();
    let types = HEAD.to_owned() + &all.0.into_values().collect::<String>();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/types.ts");
    if std::env::var_os("HANOI_UPDATE").is_some() {
        fs::write(path, &types).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == types, "types.ts is out of date; set HANOI_UPDATE=1 to write it");
}

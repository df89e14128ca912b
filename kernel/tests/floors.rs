//! Imports run only downward, on the floors that `docs/architecture.md` lists.

use std::fs;
use std::path::Path;

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_module_imports_only_from_lower_floors() {
    let kernel = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = source_of(&kernel.join("../docs/architecture.md"));
    let floor_of = |module: &str| {
        let mut rows = page.lines().map(|line| line.split('|').collect::<Vec<_>>());
        rows.find_map(|row| {
            let floor = row.get(1)?.trim().parse::<u32>().ok()?;
            row[2].contains(&format!("`{module}`")).then_some(floor)
        })
    };
    let paths = fs::read_dir(kernel.join("src")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| !path.ends_with("lib.rs")) {
        let module = path.file_stem().unwrap().to_str().unwrap();
        let floor = floor_of(module).unwrap_or_else(|| panic!("{module} is on no floor"));
        let source = source_of(&path);
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        for import in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(used == module || floor_of(used) < Some(floor), "{module} uses {used}");
        }
    }
}

use crate::desk::{Desk, cube};
use serde_json::Value;

#[test]
fn each_collection_gets_a_sheet_and_a_formula_stays_text() {
    let desk = Desk::with("cube.obj", format!("g =1+1\n{}", cube()));
    desk.run("sheet cube.obj new/sheets");
    assert_eq!(desk.list("new/sheets").len(), 7);
    assert_eq!(desk.read("new/sheets/vertices.csv").lines().count(), 1 + 8);
    assert_eq!(desk.read("new/sheets/triangles.csv").matches("\"'=1+1\"").count(), 12);
    let whole: Value = serde_json::from_str(&desk.read("new/sheets/complex.json")).unwrap();
    assert_eq!(whole["triangles"]["group"][0], "=1+1");
}

use crate::desk::Desk;
use serde_json::json;

#[test]
fn the_wall_keeps_its_volume_through_every_step() {
    let desk = Desk::new();
    let printed = desk.run("demo").printed;
    assert_eq!(desk.list("hewn-demo"), ["demo.svg", "filtered.obj", "pieces.obj", "wall.obj"]);
    let [wall, filtered, pieces] =
        ["wall", "filtered", "pieces"].map(|name| desk.info(&format!("hewn-demo/{name}.obj")));
    for model in [&wall, &filtered, &pieces] {
        let ratio = model["volume"].as_f64().unwrap() / wall["volume"].as_f64().unwrap();
        assert!((ratio - 1.0).abs() < 1e-9, "{model}");
        assert_eq!(model["findings"], json!({}));
        assert!(printed.contains(&format!(" {} ", model["triangles"])), "{printed}");
    }
    // An outline of 4 corners and three arches of 17 + 2, with two holes: two caps and the sides.
    let corners = 4 + 3 * 19;
    assert_eq!(filtered["triangles"], 2 * (corners + 2) + 2 * corners);
}

//! Applying a source map.

use crate::fixtures::*;
use hewn_kernel::complex::Collection::*;
use hewn_kernel::complex::SourceMap;
use hewn_kernel::filter::Blend;
use hewn_kernel::glam::DVec3;
use hewn_kernel::view::Coords;
use hewn_kernel::{ErrorKind, NONE, Result};

const MAP: SourceMap<'_> = SourceMap {
    triangles: &[[0, 1, 2], [2, 1, 0]],
    triangle_sources: &[1, NONE],
    vertex_sources: &[7, NONE, NONE],
    blends: &[Blend { vertex: 1, corners: [0, 1, 3], weights: [0.25, 0.5, 0.25] }],
    positions: None,
};

#[test]
fn rows_are_copied_blended_or_defaulted() -> Result<()> {
    pool!(pool);
    let mut mixed = mixed(pool);
    paint(&mut mixed, "uv", |place| [place.x as f32, 0.1]);
    let result = mixed.remeshed(&MAP)?;
    assert!(result.positions().iter().eq([[1.0; 3], [0.75, 0.25, 0.0], [0.0; 3]]));
    assert_eq!(result.read::<[f32; 2]>(Vertices, "uv")?, [[1.0, 0.1], [0.75, 0.1], [0.0; 2]]);
    assert_eq!(result.read::<u8>(Vertices, "bone")?, [1, 1, 0]);
    let normal = result.read::<DVec3>(Vertices, "normal")?[1];
    assert!(normal.abs_diff_eq(DVec3::new(1.0, -1.0, -2.0).normalize(), 1e-15));
    assert_eq!(texts(&result, Triangles, "group"), ["floor", ""]);
    assert_eq!((result.topology(), result.dim(), result.size(Instances)), (MAP.triangles, 2, 2));

    let placed =
        mixed.remeshed(&SourceMap { positions: Some(Coords::new(&[[5f32; 3]; 3])), ..MAP })?;
    assert!(placed.positions().iter().eq([[5.0; 3]; 3]));
    Ok(())
}

#[test]
fn a_map_that_does_not_fit_is_refused() {
    pool!(pool);
    let refused = |map: SourceMap<'_>| refusal(mixed(pool).remeshed(&map));
    let blend = MAP.blends[0];
    for map in [
        SourceMap { vertex_sources: &[8, 0, 0], ..MAP },
        SourceMap { vertex_sources: &[0, 0], ..MAP },
        SourceMap { triangle_sources: &[0, 3], ..MAP },
        SourceMap { blends: &[Blend { vertex: 3, ..blend }], ..MAP },
        SourceMap { blends: &[Blend { corners: [0, 0, 8], ..blend }], ..MAP },
    ] {
        assert_eq!(refused(map), ErrorKind::IndexOutOfRange);
    }
    assert_eq!(refused(SourceMap { triangle_sources: &[], ..MAP }), ErrorKind::InvalidArgument);
    let blends = &[Blend { weights: [f64::NAN; 3], ..blend }];
    assert_eq!(refused(SourceMap { blends, ..MAP }), ErrorKind::NotFinite);
}

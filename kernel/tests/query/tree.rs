use crate::fixtures::{KINDS, QUALITIES, Region, Soup, visited};
use glam::DVec3;
use hewn_kernel::ErrorKind;
use hewn_kernel::bvh::{
    Elements, Kind, MAX_DEPTH, Quality, Tree, TreeMut, tree_scratch, tree_size,
};
use hewn_kernel::math::{Bounds, Point};
use hewn_kernel::memory::Arena;
use hewn_kernel::view::{Coords, Indices, Mesh, Scalar};
use hewn_testkit::{Seed, block, check, shapes};

fn overlapping(tree: &Tree<'_>, region: &Bounds) -> Vec<u32> {
    visited(|keep| tree.overlapping(region, |member| keep(member.element())))
}

fn assert_finds_overlaps(soup: &Soup, region: &Bounds) {
    let meets =
        |corners: &[DVec3]| Bounds::around(corners.iter().map(|&p| Point(p))).overlaps(region);
    let right: Vec<_> = soup.elements().filter(|(_, c)| meets(c)).map(|(index, _)| index).collect();
    assert_eq!(overlapping(&soup.tree(), region), right);

    let mut searched = Vec::new();
    let keep = |member: hewn_kernel::bvh::Member<'_>| {
        searched.extend(member.bounds().overlaps(region).then(|| member.element()));
        Ok(())
    };
    soup.tree().search(|bounds| bounds.overlaps(region), keep).unwrap();
    searched.sort();
    assert_eq!(searched, right);
}

#[test]
fn overlaps_agree_with_brute_force_before_and_after_a_refit() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let mut region = Region::random(rng);
        let mut soup = Soup::random(KINDS[rng.usize(..5)], region, rng);
        for _ in 0..2 {
            assert_finds_overlaps(
                &soup,
                &Bounds::around([(); 2].map(|()| Point(region.point(rng)))),
            );
            let corner = rng.choice(&soup.points).map(|&corner| Point(corner));
            assert_finds_overlaps(&soup, &Bounds::around(corner));
            region = Region::random(rng);
            soup.points.iter_mut().for_each(|point| *point = region.point(rng));
            soup.refit();
        }
    }
    check(300, property as fn(Seed));
}

#[test]
fn bad_shapes_fit_the_size_and_the_depth() {
    let copies = |_: usize, corner: usize| DVec3::AXES[corner];
    let line = |k: usize, corner: usize| DVec3::X * (k + corner) as f64;
    let spiral = |k: usize, corner: usize| DVec3::AXES[corner] * 0.93f64.powi(k as i32) * 1e30;
    let nines = |k: usize, _: usize| DVec3::X * (k / 9) as f64 * 1e3 + DVec3::Y * (k % 9) as f64;
    let shapes: [&dyn Fn(usize, usize) -> DVec3; 4] = [&copies, &line, &spiral, &nines];
    for (shape, count) in shapes.into_iter().flat_map(|s| [9, 17, 65, 1000, 5000].map(|n| (s, n))) {
        for (quality, is_single) in QUALITIES.into_iter().flat_map(|q| [(q, true), (q, false)]) {
            let points = (0..3 * count).map(|index| shape(index / 3, index % 3)).collect();
            let soup = Soup::new(Kind::Triangles, points, is_single, quality);
            assert!(soup.tree().depth() <= MAX_DEPTH);
            assert!(
                overlapping(&soup.tree(), &soup.tree().bounds()).into_iter().eq(0..count as u32)
            );
        }
    }
}

#[test]
fn copies_of_one_triangle_make_a_shallow_tree() {
    for quality in QUALITIES {
        let soup = Soup::new(Kind::Triangles, DVec3::AXES.repeat(1000), true, quality);
        assert_eq!(soup.tree().depth(), 3);
    }
}

#[test]
fn a_single_precision_tree_takes_at_most_64_bytes_a_triangle() {
    for count in [500, 20_000, 1 << 24] {
        assert!(tree_size(Kind::Triangles, count, Scalar::F32) <= 64 * count);
    }
}

#[test]
fn an_indexed_mesh_builds_in_the_arena_that_the_error_asks_for() {
    let torus = shapes::bumpy_torus(30, 20);
    let positions = torus.positions_f32();
    let mesh = Mesh::new(Coords::new(&positions), Indices::new(&torus.triangles)).unwrap();
    let elements = Elements::Triangles(mesh);
    for quality in QUALITIES {
        let error = Tree::build(&elements, quality, &mut Arena::new(&mut [])).unwrap_err();
        assert_eq!(error.needed, tree_scratch(Kind::Triangles, 1200, Scalar::F32, quality));
        let mut block = block(error.needed);
        let tree = Tree::build(&elements, quality, &mut Arena::new(&mut block)).unwrap();
        let same_corners = |member: hewn_kernel::bvh::Member<'_>| {
            assert_eq!(member.corners(), mesh.corners(member.element() as usize));
            Ok(())
        };
        tree.overlapping(&mesh.bounds(), same_corners).unwrap();
        assert_eq!(overlapping(&tree, &mesh.bounds()).len(), 1200);
    }
}

#[test]
fn what_is_refused_leaves_the_tree_as_it_was() {
    let mut soup = Soup::new(Kind::Points, DVec3::AXES.to_vec(), true, Quality::High);
    let before = soup.bytes.clone();
    let mut refit = |points: Coords<'_>| {
        let points = Elements::points(points).unwrap();
        TreeMut::open(&mut soup.bytes).unwrap().refit(&points).unwrap_err().kind
    };
    assert_eq!(refit(Coords::new(&[[0f32; 3]; 2])), ErrorKind::InvalidArgument);
    assert_eq!(refit(Coords::new(&[[0f64; 3]; 3])), ErrorKind::InvalidArgument);
    assert_eq!(refit(Coords::new(&[[3e38f32; 3]; 3])), ErrorKind::TooLarge);

    let points = Elements::points(Coords::new(&[[1f32; 3]; 3])).unwrap();
    let no_scratch = &mut Arena::new(&mut []);
    assert!(TreeMut::build_in(&mut soup.bytes[..], &points, Quality::High, no_scratch).is_err());
    assert_eq!(soup.bytes, before);
    assert_eq!(overlapping(&Tree::open(&before).unwrap(), &soup.tree().bounds()), [0, 1, 2]);
    assert!(Tree::open(&before[..300]).is_err() && Tree::open(&[0; 1000]).is_err());
}

use crate::fixtures::{Placed, Region, Soup};
use crate::rays::ray;
use glam::{DVec2, DVec3};
use hewn_kernel::bvh::{Kind, Quality};
use hewn_kernel::math::{Point, Ray, RayDifferential, Vector};
use hewn_kernel::query::{Patch, SurfaceHit};
use hewn_kernel::view::{Coords, Indices};
use hewn_testkit::{Seed, check, distance_to_triangle, random_vec3, shapes};

fn surface(
    placed: &Placed,
    ray: &Ray,
    shading: Option<(Coords<'_>, Coords<'_, 2>)>,
) -> Option<SurfaceHit> {
    let hit = placed.query(|instance| instance.first_hit(ray).unwrap())?;
    let patch = Patch {
        positions: Coords::new::<f64>(bytemuck::cast_slice(&placed.soup.points)),
        triangles: Indices::soup(placed.bodies.len()),
        normals: shading.map(|(normals, _)| normals),
        uvs: shading.map(|(_, uvs)| uvs),
    };
    Some(patch.surface(&hit, placed.transform.as_ref()).unwrap())
}

#[test]
fn a_spawned_ray_never_hits_its_own_point_at_any_scale() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region::random(rng);
        let ball = shapes::sphere(1).moved(|point| region.centre + point * region.size);
        let placed = Placed::new(Soup::of(&ball, rng), region.transform(rng));
        let centre = placed.query(|instance| instance.bounds().centre().0);
        for body in &placed.bodies {
            let [a, b, c] = body.faces[0];
            let target =
                [a, a.midpoint(b), a.lerp(b, rng.f64()).lerp(c, rng.f64())][rng.usize(..3)];
            let hit = surface(&placed, &ray(centre, target - centre), None).unwrap();
            let face = placed.bodies[hit.element as usize].faces[0];
            assert!(distance_to_triangle(hit.position.0, face) <= hit.error.0.length());
            assert!(hit.error.0.length() <= 1e-12 * (region.centre.length() + region.size));
            assert!(hit.normal.0.dot(target - centre) > 0.0);

            // The ball is convex: a ray that leaves it never meets it again, however it grazes.
            let along = hit.normal.0.cross(random_vec3(rng));
            let away = hit.spawn(Vector(along + hit.normal.0 * [1.0, 1e-3, 1e-9][rng.usize(..3)]));
            assert_eq!(placed.query(|instance| instance.first_hit(&away)), Ok(None));
            let inwards = hit.spawn_to(Point(centre));
            assert_eq!(placed.query(|instance| instance.first_hit(&inwards)), Ok(None));
            let through = Ray { t_max: f64::INFINITY, ..inwards };
            assert!(
                placed.query(|instance| instance.first_hit(&through)).unwrap().unwrap().t > 1.5
            );
        }
    }
    check(200, property as fn(Seed));
}

#[test]
fn derivatives_and_footprints_agree_with_finite_differences() {
    fn property(seed: Seed) {
        let rng = &mut seed.rng();
        let region = Region { centre: DVec3::ZERO, size: 1.0, count: 1 };
        let mut near = |centre: DVec3| centre + random_vec3(rng) * 0.2;
        let normals = [DVec3::ONE; 3].map(|normal| near(normal).to_array());
        let uvs = DVec3::AXES.map(|axis| near(axis).truncate().to_array());
        let soup =
            Soup::new(Kind::Triangles, DVec3::AXES.map(&mut near).into(), false, Quality::High);
        let placed = Placed::new(soup, region.transform(rng));
        let shading = rng.bool().then(|| (Coords::new(&normals), Coords::new(&uvs)));

        let [a, b, c] = placed.bodies[0].faces[0];
        let step = (b - a).cross(c - a).normalize() + random_vec3(rng) * 0.4;
        let main = ray(placed.bodies[0].centre() - step, step);
        let next = [(); 2]
            .map(|()| ray(main.origin.0 + random_vec3(rng) * 1e-6, step + random_vec3(rng) * 1e-6));
        let rays = RayDifferential {
            ray: main,
            origins: next.map(|ray| ray.origin),
            directions: next.map(|ray| ray.direction),
        };
        let hit = surface(&placed, &main, shading).unwrap();
        let footprint = hit.footprint(&rays).unwrap();
        let change = |[du, dv]: [Vector; 2], uv: DVec2| du.0 * uv.x + dv.0 * uv.y;
        for (k, ray) in next.iter().enumerate() {
            let other = surface(&placed, ray, shading).unwrap();
            let (moved, uv) = ((other.position - hit.position).0, other.uv - hit.uv);
            assert!(footprint.position[k].0.abs_diff_eq(moved, 1e-13));
            assert!(footprint.uv[k].abs_diff_eq(uv, 1e-13));
            assert!(change(hit.tangents, uv).abs_diff_eq(moved, 1e-13));
            let turned = other.shading_normal.0 - hit.shading_normal.0;
            assert!(change(hit.normal_derivatives, uv).abs_diff_eq(turned, 1e-10));
        }
    }
    check(300, property as fn(Seed));
}

#[test]
fn uvs_without_area_give_unit_tangents() {
    let placed =
        Placed::new(Soup::new(Kind::Triangles, DVec3::AXES.into(), true, Quality::High), None);
    let shading = (Coords::new(&[[0f32; 3]; 3]), Coords::new(&[[0.5f32; 2]; 3]));
    let hit = surface(&placed, &ray(DVec3::ZERO, DVec3::ONE), Some(shading)).unwrap();
    assert!(hit.tangents[0].0.cross(hit.tangents[1].0).abs_diff_eq(hit.normal.0, 1e-15));
    assert_eq!(hit.shading_normal, hit.normal);
}

//! A mesh of tetrahedra on the heap.

/// Tetrahedra over shared vertices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solid {
    /// The vertices.
    pub positions: Vec<[f64; 3]>,
    /// The tetrahedra, each with a positive volume.
    pub tetrahedra: Vec<[u32; 4]>,
}

impl Solid {
    /// The unit cells for which `filled` holds, as six tetrahedra each, on all of a grid's points.
    pub fn voxels(size: [i32; 3], filled: impl Fn([i32; 3]) -> bool) -> Self {
        let grid = |[x, y, z]: [i32; 3]| {
            (0..z).flat_map(move |k| (0..y).flat_map(move |j| (0..x).map(move |i| [i, j, k])))
        };
        let steps = [1, size[0] + 1, (size[0] + 1) * (size[1] + 1)];
        let mut tetrahedra = Vec::new();
        for cell in grid(size).filter(|&cell| filled(cell)) {
            let low: i32 = (0..3).map(|axis| cell[axis] * steps[axis]).sum();
            let high = low + steps.iter().sum::<i32>();
            for axis in 0..3 {
                let [u, v, w] = [0, 1, 2].map(|k| steps[(axis + k) % 3]);
                tetrahedra.push([low, low + u, low + u + v, high].map(i32::cast_unsigned));
                tetrahedra.push([low, low + u + w, low + u, high].map(i32::cast_unsigned));
            }
        }
        let positions = grid(size.map(|cells| cells + 1)).map(|p| p.map(f64::from)).collect();
        Self { positions, tetrahedra }
    }
}

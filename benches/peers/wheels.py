"""Manifold and libigl, timed from the inside.

The first line of input is a JSON list of items, and is answered with some numbers about the result
for each. Every further line is a number of runs, and is answered with their seconds.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Item = dict[str, Any]
# The work that is timed, and what to say about its result.
Job = tuple[Callable[[], Any], Callable[[Any], list[float]]]


def importer(item: Item) -> Callable[[], Any]:
    from manifold3d import Manifold, Mesh

    mesh = Mesh(np.array(item["positions"], np.float32), np.array(item["triangles"], np.uint32))
    return lambda: Manifold(mesh)


def simplify(item: Item) -> Job:
    solid = importer(item)

    def work() -> Any:
        result = solid().simplify(item["tolerance"])
        result.num_tri()  # Manifold is lazy.
        return result

    return work, lambda result: [result.surface_area(), result.volume(), result.num_tri()]


def fracture(item: Item) -> Job:
    from manifold3d import Manifold

    solid = importer(item)
    cells = [Manifold.hull_points(np.array(cell)) for cell in item["cells"]]

    def work() -> Any:
        whole = solid()
        pieces = [whole ^ cell for cell in cells]
        for piece in pieces:
            piece.to_mesh()
        return pieces

    return work, lambda pieces: [piece.volume() for piece in pieces]


def boundary(item: Item) -> Job:
    import igl

    tetrahedra = np.array(item["tetrahedra"], np.int64)
    return lambda: igl.boundary_facets(tetrahedra), lambda found: [len(found[0])]


def main() -> None:
    prepare = {"simplify": simplify, "fracture": fracture, "boundary": boundary}[sys.argv[1]]
    jobs = [prepare(item) for item in json.loads(input())]
    print(json.dumps([describe(work()) for work, describe in jobs]), flush=True)
    for line in sys.stdin:
        start = time.perf_counter()
        for _ in range(int(line)):
            for work, _describe in jobs:
                work()
        print(time.perf_counter() - start, flush=True)


main()

using System;
using System.Diagnostics;
using System.Linq;

namespace Hewn.Tests
{
    static class Bench
    {
        const double SecondsEach = 0.4;

        static void Main()
        {
            Calls.Measure();
            Console.WriteLine("\n| Job | Time, µs | Garbage, bytes |\n| --- | --- | --- |");
            MeshJobs(new Cube(64));
            OutlineJobs(1000);
            FractureJobs(50);
        }

        /// <summary>
        /// The least seconds that each action takes. They take turns, so that all meet the same noise.
        /// </summary>
        internal static double[] Fastest(params Action[] actions)
        {
            double[] least = actions.Select(_ => double.PositiveInfinity).ToArray();
            for (var all = Stopwatch.StartNew(); all.Elapsed.TotalSeconds < SecondsEach;)
            {
                for (int at = 0; at < actions.Length; at++)
                {
                    long start = Stopwatch.GetTimestamp();
                    actions[at]();
                    least[at] = Math.Min(least[at], (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency);
                }
            }
            return least;
        }

        static void MeshJobs(Cube cube)
        {
            var (vertices, faces) = (cube.Vertices.ToArray(), cube.Triangles.Length / 3);
            var (turn, indices) = (HewnTransform.Rotate((0, 0, 1), 90), new int[cube.Triangles.Length]);
            Job($"Transform {vertices.Length} interleaved vertices with normals",
                () => turn.ApplyToMesh(vertices.AsFloats(), vertices.AsFloats(Vertex.NormalOffset), cube.Triangles));
            Job($"Weld {vertices.Length} vertices", () => Meshes.Weld(indices, default, default, cube.Positions));
            Job($"Filter {faces} triangles", () =>
                Meshes.Filter(vertices.AsFloats(), indices, cube.Positions, cube.Triangles));

            var (tree, random) = (new Bvh(cube.Positions, cube.Triangles), new Random(1));
            double Any() => random.NextDouble() - 0.5;
            HewnRay[] rays = Enumerable.Range(0, 1000)
                .Select(_ => new HewnRay((Any(), Any(), Any()), (Any(), Any(), Any()))).ToArray();
            Job($"Build a tree of {faces} triangles", () => tree.Build(cube.Positions, cube.Triangles));
            Job($"Cast {rays.Length} random rays at it, one by one", () =>
            {
                foreach (HewnRay ray in rays) tree.FirstHit(ray);
            });
        }

        static void OutlineJobs(int count)
        {
            var (star, triangles) = (new double[2 * count], new int[6 * count]);
            for (int at = 0; at < count; at++)
            {
                double angle = 2 * Math.PI * at / count, radius = 2 + Math.Sin(25 * angle);
                (star[2 * at], star[2 * at + 1]) = (radius * Math.Cos(angle), radius * Math.Sin(angle));
            }
            Job($"Triangulate an outline of {count} points", () => Polygons.Triangulate(triangles, star));
        }

        static void FractureJobs(int count)
        {
            using var solid = new Solid(Cube.Plain.Positions, Cube.Plain.Triangles);
            var (sites, pieces) = (new Double3[count], new Pieces());
            solid.Sites(sites, seed: 1);
            Job($"Shatter a cube into {count} pieces with hulls", () => solid.Fracture(pieces, sites));
            Job("Slice a cube, with hulls", () => solid.Slice(pieces, default, (1, 2, 3)));
        }

        static void Job(string name, Action job) =>
            Console.WriteLine($"| {name} | {Fastest(job)[0] * 1e6:F1} | {Garbage.Of(job)} |");
    }
}

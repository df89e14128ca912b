using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Hewn.Tests
{
    /// <summary>What the safe API adds to calls that have almost nothing to do.</summary>
    static class Calls
    {
        const int Times = 20000;
        const double TargetNanoseconds = 20;

        /// <summary>Takes the results, so that the compiler cannot skip their copies.</summary>
        static double sink;

        internal static void Measure()
        {
            Console.WriteLine("| Call | From C, ns | From C#, ns | Added, ns |\n| --- | --- | --- | --- |");

            var (box, point) = (new HewnBounds((0, 0, 0), (1, 1, 1)), new Double3(0.5, 0.5, 0.5));
            Compare("Point in a box", () => contain_from_c(Times, box, point), () =>
            {
                for (int time = 0; time < Times; time++) sink = box.Contains(point) ? 1 : 0;
            });

            var (turn, points) = (HewnTransform.Rotate((0, 0, 1), 90), new float[] { 1, 2, 3 });
            Compare("Transform 1 point", () => transform_from_c(Times, turn, points, 1), () =>
            {
                for (int time = 0; time < Times; time++) sink = turn.ApplyToPoints(points).Max.X;
            });

            var (square, triangles) = (new float[] { 0, 0, 1, 1, 1, 0, 0, 1 }, new int[6]);
            Compare("Fan 4 points", () => fan_from_c(Times, triangles, square, 4), () =>
            {
                for (int time = 0; time < Times; time++) sink = Polygons.FanConvex(triangles, square);
            });

            float[] soup = Cube.Plain.Triangles.Select(at => Cube.Plain.Vertices[at])
                .SelectMany(v => new[] { v.X, v.Y, v.Z }).ToArray();
            var (tree, ray) = (new Bvh(soup, default), new HewnRay((0.1, 0.2, 5), (0, 0, -1)));
            Compare("Ray at 12 triangles", () => hit_from_c(Times, soup, soup.Length / 3, ray), () =>
            {
                for (int time = 0; time < Times; time++) sink = tree.FirstHit(ray).T;
            });
        }

        static void Compare(string name, Action fromC, Action fromCSharp)
        {
            double[] each = Bench.Fastest(fromC, fromCSharp).Select(seconds => seconds * 1e9 / Times).ToArray();
            string verdict = each[1] - each[0] > TargetNanoseconds ? $" (over {TargetNanoseconds})" : "";
            Console.WriteLine($"| {name} | {each[0]:F1} | {each[1]:F1} | {each[1] - each[0]:F1}{verdict} |");
        }

        [DllImport("from_c")]
        static extern void contain_from_c(int times, in HewnBounds box, in Double3 point);

        [DllImport("from_c")]
        static extern void transform_from_c(int times, in HewnTransform transform, float[] points, int count);

        [DllImport("from_c")]
        static extern void fan_from_c(int times, int[] triangles, float[] points, int count);

        [DllImport("from_c")]
        static extern void hit_from_c(int times, float[] soup, int corners, in HewnRay ray);
    }
}

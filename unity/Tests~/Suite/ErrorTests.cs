using System;
using System.Threading;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    [Allocates]
    static class ErrorTests
    {
        static readonly Cube Plain = Cube.Plain;

        public static void AnExceptionHasHewnsMessageAndNamesTheElement()
        {
            var error = Throws<HewnException>(() => Meshes.Area(Plain.Positions, new[] { 0, 1, 2, 0, 1, -1 }));
            That(error.Kind == HewnErr.IndexOutOfRange && error.Element == HewnElement.Triangle && error.Index == 1);
            That(error.Message.Contains("triangle 1: uses a vertex that does not exist"));
            That(Throws<HewnException>(() => HewnTransform.Scale((1, 0, 1))).Kind == HewnErr.Singular);
            That(Throws<HewnException>(() => HewnBounds.Around(new[] { 0, 0, float.NaN })).Kind == HewnErr.NotFinite);
            Throws<HewnException>(() => default(HewnTransform).Inverted().Apply((1, 2, 3)));
        }

        public static void AShortOutputIsNamedAndLeftAlone()
        {
            var triangles = new int[6];
            var error = Throws<HewnException>(() => Meshes.Hull(triangles, default, Plain.Positions));
            That(error.Kind == HewnErr.BufferTooSmall && error.Subject == "triangles" && error.Needed == 12);
            That(Array.TrueForAll(triangles, index => index == 0));
        }

        public static void NoViewReachesPastItsSpan()
        {
            Throws<ArgumentException>(() => HewnBounds.Around(new float[4]));
            Throws<ArgumentException>(() => HewnBounds.Around(Plain.Uvs));
            Throws<ArgumentException>(() => Plain.Vertices.AsFloats(-4));
            Throws<ArgumentException>(() => Plain.Vertices.AsFloats(Vertex.Size));
            Throws<ArgumentException>(() => new byte[40].AsSpan().AsFloats(0, 12));
            Throws<ArgumentException>(() => new byte[48].AsSpan().AsFloats(0, 0));
            Throws<ArgumentException>(() => Meshes.Area(Plain.Positions, new int[4]));
            Throws<ArgumentException>(() => HewnTransform.FromMatrix(new double[12]));
            Throws<ArgumentException>(() =>
                new Bvh(Plain.Positions, Plain.Triangles).FirstHits(new HewnHit[1], new HewnRay[2]));
            Throws<ArgumentException>(() =>
                new Solid(Plain.Positions, Plain.Triangles, new Appearance { Labels = new int[11] }));
            Throws<ArgumentException>(() =>
                new Solid(Plain.Positions, Plain.Triangles,
                    new Appearance { Attributes = new float[23], Components = 1 }));
            Throws<HewnException>(() =>
                new Solid(Plain.Positions, Plain.Triangles, new Appearance { Normals = new float[3] }));
            Throws<HewnException>(() => Polygons.Triangulate(new int[99], new float[8], rings: new[] { -1 }));
            Throws<HewnException>(() => HewnTransform.Identity.ApplyToPoints(new float[3], new float[6]));
        }

        public static void OutputsThatOverlapAreRefused()
        {
            var shared = new int[24];
            var error = Throws<HewnException>(() => Meshes.Weld(shared, default, shared, Plain.Positions));
            That(error.Message.Contains("overlaps"));
        }

        public static void AnOpenMeshIsNoSolid()
        {
            var error = Throws<HewnException>(() => new Solid(Plain.Positions, Plain.Triangles.AsSpan(3)));
            That(error.Kind == HewnErr.NotClosed && error.Element == HewnElement.VertexPair);
        }

        public static void AFailedCutKeepsTheLastPieces()
        {
            var (solid, pieces) = (new Solid(Plain.Positions, Plain.Triangles), new Pieces());
            solid.Slice(pieces, default, (0, 0, 1));
            Throws<HewnException>(() => solid.Fracture(pieces, new[] { 0, 0, double.NaN }));
            Throws<HewnException>(() => pieces.CarryUvs(0, new float[2]));
            Throws<IndexOutOfRangeException>(() => pieces.Triangles(2));
            solid.Dispose();
            Throws<ObjectDisposedException>(() => solid.Slice(pieces, default, (0, 0, 1)));
            Near(4, pieces[1].Mass.Volume);
        }

        public static void ScratchGrowsUpToItsLimit()
        {
            Scratch scratch = Scratch.Current;
            long usual = scratch.Limit;
            void Weld() => Meshes.Weld(new int[Cube.Fine.Vertices.Length], default, default, Cube.Fine.Positions);

            (scratch.Size, scratch.Limit) = (0, 100);
            That(Throws<HewnException>(Weld).Kind == HewnErr.BlockTooSmall && scratch.Size <= 100);
            scratch.Limit = usual;
            Weld();
            That(scratch.Peak > 100 && scratch.Size >= scratch.Peak);
        }

        public static void EachThreadHasItsOwnScratch()
        {
            Scratch other = null;
            var thread = new Thread(() => other = Scratch.Current);
            thread.Start();
            thread.Join();
            That(other != Scratch.Current);
            Throws<InvalidOperationException>(() => other.Size = 0);
        }

        public static void TheRunnerSeesOneSmallObjectAsGarbage()
        {
            object kept = null;
            That(Garbage.Of(() => kept = new object()) > 0);
        }
    }
}

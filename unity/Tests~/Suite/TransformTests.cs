using System;
using System.Runtime.InteropServices;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    static class TransformTests
    {
        public static void AnInterleavedBufferIsMirroredInPlace()
        {
            Cube cube = Cube.Fine;
            Span<Vertex> vertices = stackalloc Vertex[cube.Vertices.Length];
            Span<ushort> triangles = stackalloc ushort[cube.Triangles.Length];
            cube.Vertices.CopyTo(vertices);
            for (int at = 0; at < triangles.Length; at++) triangles[at] = (ushort)cube.Triangles[at];

            HewnTransform mirror = HewnTransform.Translate((10, 0, 0)) * HewnTransform.Scale((-2, 1, 3));
            HewnBounds bounds =
                mirror.ApplyToMesh(vertices.AsFloats(), vertices.AsFloats(Vertex.NormalOffset), triangles);

            That(mirror.Mirrors());
            Near((8, -1, -3), bounds.Min);
            Near((12, 1, 3), bounds.Max);
            for (int at = 0; at < vertices.Length; at++)
            {
                Vertex before = cube.Vertices[at], after = vertices[at];
                Near((10 - 2 * before.X, before.Y, 3 * before.Z), after.Position);
                Near((-before.NormalX, before.NormalY, before.NormalZ), after.Normal);
                That(after.Colour == before.Colour && after.U == before.U && after.V == before.V);
            }
            for (int at = 0; at < triangles.Length; at += 3)
            {
                Vertex a = vertices[triangles[at]], b = vertices[triangles[at + 1]], c = vertices[triangles[at + 2]];
                That((b.Position - a.Position).Cross(c.Position - a.Position).Dot(a.Normal) > 0);
            }
        }

        public static void AStreamOfBytesTakesItsStrideAtRunTime()
        {
            Span<Vertex> vertices = stackalloc Vertex[24];
            Cube.Plain.Vertices.CopyTo(vertices);
            Span<byte> stream = MemoryMarshal.AsBytes(vertices);
            HewnTransform.Rotate((0, 0, 1), 90).ApplyToNormals(stream.AsFloats(Vertex.NormalOffset, Vertex.Size));
            for (int at = 0; at < vertices.Length; at++)
            {
                Vertex before = Cube.Plain.Vertices[at];
                Near((-before.NormalY, before.NormalX, before.NormalZ), vertices[at].Normal);
                Near(before.Position, vertices[at].Position);
            }
        }

        public static void FloatsBecomeDoublesAndVectorsStayPut()
        {
            ReadOnlySpan<float> points = stackalloc float[] { 1, 2, 3, 4, 5, 6 };
            Span<Double3> results = stackalloc Double3[2];
            HewnTransform move = HewnTransform.Translate((1, 0, 0)) * HewnTransform.Scale((2, 2, 2));
            Near((9, 10, 12), move.ApplyToPoints(results.AsDoubles(), points.AsFloats()).Max);
            Near((3, 4, 6), results[0]);
            move.ApplyToVectors(results.AsDoubles());
            Near((6, 8, 12), results[0]);
        }

        public static void EachWayToAQuarterTurnAgrees()
        {
            ReadOnlySpan<double> columns = stackalloc double[] { 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };
            Double3 point = (1, 2, 3), turned = (-2, 1, 3);
            Near(turned, HewnTransform.FromMatrix(columns).Apply(point));
            Near(turned, HewnTransform.FromQuaternion(0, 0, 1, 1).Apply(point));
            Near(point, HewnTransform.Rotate((0, 0, 1), 90).Inverted().Apply(turned));
            Near(point, HewnTransform.Identity.Apply(point));
        }

        [Allocates]
        public static void AViewFollowsAnArrayThatTheCollectorMoves()
        {
            for (int round = 0; round < 10; round++)
            {
                GC.KeepAlive(new byte[1000]); // leaves a gap to close
                var point = new float[3];
                CoordsOut view = point;
                GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
                HewnTransform.Translate((1, 2, 3)).ApplyToPoints(view);
                Near(3, point[2]);
            }
        }

        public static void BoxesCombine()
        {
            HewnBounds cube = HewnBounds.Around(Cube.Plain.Positions);
            HewnBounds far = HewnTransform.Translate((3, 0, 0)).Apply(cube);
            That(cube.Contains((1, 1, 1)) && !far.Contains((1, 1, 1)) && !cube.Overlaps(far));
            Near(20, cube.Union(far).Measure().Volume);
            Near(4, cube.Expand(2).Intersection(far).Measure().Volume);
            Near((1, 2, 3), HewnBounds.Empty.Include((1, 2, 3)).Min);
        }
    }
}

using System;
using System.Threading.Tasks;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    static class QueryTests
    {
        static readonly Bvh Tree = new Bvh(Cube.Fine.Positions, Cube.Fine.Triangles);
        static readonly Bvh Beside = Tree.Instance(HewnTransform.Translate((2.5, 0, 0)));
        static readonly Bvh Changing = new Bvh(Cube.Fine.Positions, Cube.Fine.Triangles, fastBuild: true);
        static readonly HewnRay Down = new HewnRay((0.1, 0.2, 5), (0, 0, -1));
        static readonly HewnRay Up = new HewnRay((0.1, 0.2, 5), (0, 0, 1));

        public static void RaysHitAndMiss()
        {
            HewnHit hit = Tree.FirstHit(Down);
            Near((0.1, 0.2, 1), Down.At(hit.T));
            Near(hit.Normal, Cube.Fine.Vertices[Cube.Fine.Triangles[3 * hit.Element]].Normal);
            That(hit.Exists && Tree.AnyHit(Down) && !Tree.AnyHit(Up) && !Beside.AnyHit(Down));

            Span<HewnHit> hits = stackalloc HewnHit[2];
            Tree.FirstHits(hits, stackalloc HewnRay[] { Up, Down });
            That(!hits[0].Exists && hits[1].T == hit.T);
            Equal(2, Tree.AllHits(hits, Down));
            Near(6, hits[1].T);
        }

        public static void PointsAreLocated()
        {
            Near((1, 1, 0.3), Tree.ClosestPoint((2, 2, 0.3)).Point);
            That(!Tree.ClosestPoint((9, 0, 0), maxDistance: 1).Exists);
            Near(-0.25, Tree.SignedDistance((0.75, 0.1, 0)).Distance);
            That(Beside.Contains((2.6, 0.1, 0.2)) && !Tree.Contains((2.6, 0.1, 0.2)));
            Near((1.5, -1, -1), Beside.Bounds().Min);
        }

        public static void RegionsListTheTrianglesAtAVertex()
        {
            Span<int> found = stackalloc int[16];
            Equal(6, Tree.InSphere(found, (0, 0, 1), 0.1));
            Equal(6, Tree.InBox(found, new HewnBounds((-0.1, -0.1, 0.9), (0.1, 0.1, 1.1))));
        }

        public static void ThingsTouchATree()
        {
            Span<HewnContact> contacts = stackalloc HewnContact[8];
            Near(0.35, Tree.SweepSphere(out HewnContact stop, (0, 0, 5), (0, 0, -5), 0.5));
            Near((0, 0, 1), stop.Normal);
            Equal(6, Tree.Contacts(contacts, HewnShape.Sphere((0, 0, 1.05), 0.1)));
            Near(0.05, contacts[0].Depth);
            Near(-0.5, Tree.ClosestContact(Beside).Depth);
            Equal(0, Tree.Contacts(contacts, Beside, margin: 0.4));
        }

        public static void ATreeIsBuiltAgainAndRefittedInItsOwnMemory()
        {
            Span<Double3> points = stackalloc Double3[] { (0, 0, 0), (0, 0, 0.5), (9, 0, 0) };
            Span<HewnContact> contacts = stackalloc HewnContact[3];
            Changing.Build(points.AsDoubles(), default, BvhKind.Points);
            Equal(1, Changing.SelfContacts(contacts, margin: 1));
            points[2] = (0, 0, 0.25);
            Changing.Refit(points.AsDoubles(), default);
            Equal(3, Changing.SelfContacts(contacts, margin: 1));
        }

        public static void ShapesMeet()
        {
            HewnShape ball = HewnShape.Sphere((0, 0, 0.75), 1), floor = HewnShape.HalfPlane(default, (0, 0, 1));
            Near(0.25, ball.Contact(floor).Depth);
            That(ball.Overlaps(HewnShape.Box((1, 0, 0), (1, 1, 1))));
            That(!ball.Transformed(HewnTransform.Translate((0, 0, 1))).Contact(floor).Exists);
            Near(2, HewnShape.Cylinder((0, 0, 0), (0, 0, 3), 1).FirstHit(Down).Distance);
            Near(1, HewnShape.Capsule((0, 0, 0), (0, 0, 3), 1).ClosestPoint((0, 0, 5)).Distance);
            Near(Math.Sqrt(3), HewnShape.SphereAround(Cube.Plain.Positions).HalfSize.X);
            Near((1, 1, 1), HewnShape.BoxAround(Cube.Plain.Positions).Bounds().Max);
        }

        [Allocates]
        public static void ThreadsShareATreeThatTheCollectorMoves()
        {
            var tree = new Bvh(Cube.Fine.Positions, Cube.Fine.Triangles);
            Parallel.For(0, 2000, round =>
            {
                if (round % 100 == 0) GC.Collect();
                Equal(2, tree.AllHits(new HewnHit[2], Down));
            });
        }
    }
}

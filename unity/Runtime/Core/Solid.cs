using System;
using System.Runtime.InteropServices;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>
    /// A closed mesh or a plate that is ready to be cut. Make it ahead of play: it keeps its own copy.
    /// Threads may share it, each with its own <see cref="Pieces"/>.
    /// </summary>
    public sealed unsafe class Solid : IDisposable
    {
        readonly Block block = new Block();
        readonly HewnSolid* solid;

        /// <summary>Filters a mesh and checks that it is closed. If not, the exception names an open edge.</summary>
        public Solid(
            in Coords positions, in Indices triangles, in Appearance appearance = default,
            HewnSolidOptions options = default)
        {
            HewnAttribute* attributes = stackalloc HewnAttribute[Appearance.MostAttributes];
            fixed (byte* p = positions, t = triangles, n = appearance.Normals, a = appearance.Attributes)
            fixed (int* labels = appearance.Labels)
            {
                HewnCoords points = positions.At(p), normals;
                HewnIndices faces = triangles.At(t);
                nuint count = triangles.IsGiven ? faces.Count : points.Count / 3;
                HewnAppearance looks = appearance.At(n, a, labels, &normals, attributes, points.Count, count);
                HewnSolid* made;
                HewnError error;
                // `hewn_solid_size` allows for the worst mesh, and the block is kept: start small.
                block.Resize(16384 + 256 * count);
                while (block.MustRepeat(hewn_solid_create(
                    &made, block.Memory, block.Size, &points, triangles.IsGiven ? &faces : null, &looks, &options,
                    &error), &error)) { }
                solid = made;
            }
        }

        Solid(in Coords outline, double thickness, ReadOnlySpan<int> rings)
        {
            fixed (byte* p = outline)
            fixed (int* r = rings)
            {
                HewnCoords points = outline.At(p, 2);
                HewnSolid* made;
                HewnError error;
                block.Resize(hewn_plate_size(points.Count));
                while (block.MustRepeat(hewn_plate_create(
                    &made, block.Memory, block.Size, &points, (uint*)r, (nuint)rings.Length, thickness,
                    &error), &error)) { }
                solid = made;
            }
        }

        /// <summary>
        /// The plate from z = 0 to a thickness, over 2D rings as in <see cref="Polygons.Triangulate"/>.
        /// </summary>
        public static Solid Plate(in Coords outline, double thickness, ReadOnlySpan<int> rings = default) =>
            new Solid(outline, thickness, rings);

        /// <summary>Its bounds, its triangles after filtering, and whether it is convex.</summary>
        public HewnSolidInfo Info()
        {
            using var lease = new Lease(block);
            HewnSolidInfo info;
            HewnError error;
            Check(hewn_solid_info(&info, solid, &error), &error);
            return info;
        }

        /// <summary>Fills <paramref name="sites"/>, with the same bits on every platform for one seed.</summary>
        public void Sites(in CoordsOut sites, ulong seed, HewnSitePattern pattern = default)
        {
            using var lease = new Lease(block);
            Scratch scratch = Scratch.Current;
            fixed (byte* s = sites)
            {
                HewnCoordsOut to = sites.At(s);
                while (scratch.MustRepeat(hewn_solid_sites(
                    &to, solid, to.Capacity, &pattern, seed, scratch.Arena, scratch.Error))) { }
            }
        }

        /// <summary>
        /// Breaks it along the Voronoi cells of sites. A range of the cells gives the same pieces as it
        /// does among all, so the work can be spread over frames.
        /// </summary>
        public void Fracture(Pieces pieces, in Coords sites, int firstCell = 0, int cellCount = int.MaxValue)
        {
            using var lease = new Lease(block);
            fixed (byte* s = sites)
            {
                HewnCoords from = sites.At(s);
                pieces.Fill(new Cut
                {
                    Solid = solid,
                    Sites = &from,
                    First = checked((nuint)firstCell),
                    Count = checked((nuint)cellCount),
                });
            }
        }

        /// <summary>Cuts it at a plane. Pieces behind it have cell 0, and those in front cell 1.</summary>
        public void Slice(Pieces pieces, Double3 point, Double3 normal)
        {
            using var lease = new Lease(block);
            double* plane = stackalloc double[] { normal.X, normal.Y, normal.Z, normal.Dot(point) };
            pieces.Fill(new Cut { Solid = solid, Plane = plane });
        }

        /// <summary>Frees its native memory now, and not at some later collection.</summary>
        public void Dispose() => block.Dispose();

        /// <summary>A fracture, or a slice if it has a plane.</summary>
        internal struct Cut
        {
            internal HewnSolid* Solid;
            internal HewnCoords* Sites;
            internal nuint First, Count;
            internal double* Plane;

            internal readonly int Run(HewnPiecesOut* output, Scratch scratch) => Plane != null
                ? hewn_solid_slice(output, Solid, Plane, scratch.Arena, scratch.Error)
                : hewn_solid_fracture(output, Solid, Sites, First, Count, scratch.Arena, scratch.Error);
        }

        /// <summary>Native memory, since a solid must not move.</summary>
        sealed class Block : SafeHandle
        {
            internal nuint Size;

            internal Block() : base(IntPtr.Zero, ownsHandle: true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            internal void* Memory => (void*)handle;

            internal void Resize(nuint size)
            {
                ReleaseHandle();
                (handle, Size) = (Marshal.AllocHGlobal(checked((nint)size)), size);
            }

            internal bool MustRepeat(int status, HewnError* error)
            {
                if (status == (int)HewnErr.BlockTooSmall)
                {
                    Resize(checked(error->Needed + Size));
                    return true;
                }
                if (status != HEWN_OK) Dispose();
                Check(status, error);
                return false;
            }

            protected override bool ReleaseHandle()
            {
                Marshal.FreeHGlobal(handle);
                handle = IntPtr.Zero;
                return true;
            }
        }

        /// <summary>Keeps the block alive through a call, and throws if it has been disposed of.</summary>
        readonly ref struct Lease
        {
            readonly Block block;

            internal Lease(Block block)
            {
                bool added = false;
                block.DangerousAddRef(ref added);
                this.block = block;
            }

            internal void Dispose() => block.DangerousRelease();
        }
    }

    public partial struct HewnSitePattern
    {
        /// <summary>Ever denser towards a point. A radius of 0 fits the solid.</summary>
        public static HewnSitePattern Impact(Double3 point, double radius = 0) =>
            new HewnSitePattern { Kind = HEWN_SITES_IMPACT, Centre = point, Radius = radius };

        /// <summary>Rings and spokes about an axis, as glass breaks.</summary>
        public static HewnSitePattern Radial(Double3 centre, Double3 axis, double radius = 0) =>
            new HewnSitePattern { Kind = HEWN_SITES_RADIAL, Centre = centre, Axis = axis, Radius = radius };
    }
}

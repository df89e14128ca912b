using System.Runtime.CompilerServices;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>What a tree holds.</summary>
    public enum BvhKind : uint
    {
        Triangles = HEWN_TREE_TRIANGLES,
        Points = HEWN_TREE_POINTS,
        Segments = HEWN_TREE_SEGMENTS,
        Tetrahedra = HEWN_TREE_TETRAHEDRA,
        Boxes = HEWN_TREE_BOXES,
    }

    /// <summary>
    /// A bounding-volume tree with its own copy of a mesh. Queries take and give world space, and any
    /// number of threads may make them, but not during a <see cref="Build"/> or a <see cref="Refit"/>.
    /// </summary>
    public sealed unsafe partial class Bvh
    {
        readonly Shared shared;
        HewnTransform transform;
        bool isPlaced;

        public Bvh(in Coords positions, in Indices elements, BvhKind kind = BvhKind.Triangles, bool fastBuild = false)
            : this(new Shared()) => Build(positions, elements, kind, fastBuild);

        Bvh(Shared shared) => this.shared = shared;

        /// <summary>From the mesh's space to the world, or null. It may scale, shear and mirror.</summary>
        public HewnTransform? Placement
        {
            get => isPlaced ? transform : (HewnTransform?)null;
            set => (transform, isPlaced) = (value.GetValueOrDefault(), value.HasValue);
        }

        /// <summary>Another placement of the same tree. A build or a refit of one changes both.</summary>
        public Bvh Instance(HewnTransform placement) => new Bvh(shared) { Placement = placement };

        /// <summary>Builds the tree anew, in the same memory if that is large enough.</summary>
        public void Build(
            in Coords positions, in Indices elements, BvhKind kind = BvhKind.Triangles, bool fastBuild = false)
        {
            Scratch scratch = Scratch.Current;
            int each = kind switch { BvhKind.Points => 1, BvhKind.Triangles => 3, BvhKind.Tetrahedra => 4, _ => 2 };
            fixed (byte* p = positions, e = elements)
            {
                HewnCoords points = positions.At(p);
                HewnIndices simplices = elements.At(e, each);
                nuint count = elements.IsGiven ? simplices.Count : points.Count / (nuint)each;
                int words = checked((int)(hewn_tree_size((uint)kind, count, points.Scalar) / sizeof(ulong) + 1));
                ulong[] room = words <= shared.Block.Length ? shared.Block : new ulong[words];
                fixed (ulong* memory = room)
                {
                    var tree = new HewnTree { Memory = memory, Size = (nuint)room.Length * sizeof(ulong) };
                    while (scratch.MustRepeat(hewn_tree_build(
                        &tree, (uint)kind, &points, elements.IsGiven ? &simplices : null,
                        fastBuild ? HEWN_BUILD_FAST : HEWN_BUILD_QUALITY, scratch.Arena, scratch.Error))) { }
                }
                (shared.Block, shared.Corners) = (room, each);
            }
        }

        /// <summary>Follows the same elements to their new positions, in linear time.</summary>
        public void Refit(in Coords positions, in Indices elements)
        {
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (byte* p = positions, e = elements)
            {
                HewnTree tree = At(memory, placement);
                HewnCoords points = positions.At(p);
                HewnIndices simplices = elements.At(e, shared.Corners);
                Check(hewn_tree_refit(&tree, &points, elements.IsGiven ? &simplices : null, &error), &error);
            }
        }

        [MethodImpl(Inline)]
        HewnTree At(void* memory, void* placement) => new HewnTree
        {
            Memory = memory,
            Size = (nuint)shared.Block.Length * sizeof(ulong),
            Transform = isPlaced ? (HewnTransform*)placement : null,
        };

        sealed class Shared
        {
            // A tree holds no address and may move by multiples of 8 bytes, so it needs no lasting pin.
            internal ulong[] Block = new ulong[1];
            internal int Corners;
        }
    }
}

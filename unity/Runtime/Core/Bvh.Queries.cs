using System;
using System.Runtime.CompilerServices;
using static Hewn.Native;

namespace Hewn
{
    public sealed unsafe partial class Bvh
    {
        /// <summary>A box in the world around the tree.</summary>
        public HewnBounds Bounds()
        {
            HewnBounds result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_bounds(&result, &tree, &error), &error);
            }
            return result;
        }

        /// <summary>The nearest hit on either side of a face. No ray slips between neighbours.</summary>
        [MethodImpl(Inline)]
        public HewnHit FirstHit(in HewnRay ray)
        {
            HewnHit result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnRay* r = &ray)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_first_hit(&result, &tree, r, &error), &error);
            }
            return result;
        }

        /// <summary><see cref="FirstHit"/> for many rays, which is faster where they run close together.</summary>
        public void FirstHits(Span<HewnHit> hits, ReadOnlySpan<HewnRay> rays)
        {
            Require(hits.Length >= rays.Length, "There is not room for a hit for each ray.");
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnHit* h = hits)
            fixed (HewnRay* r = rays)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_first_hits(h, &tree, r, (nuint)rays.Length, &error), &error);
            }
        }

        /// <summary>Whether a ray hits anything.</summary>
        public bool AnyHit(in HewnRay ray)
        {
            uint result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnRay* r = &ray)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_any_hit(&result, &tree, r, &error), &error);
            }
            return result != 0;
        }

        /// <summary>Lists a ray's crossings in order, and returns their number.</summary>
        public int AllHits(Span<HewnHit> hits, HewnRay ray)
        {
            Scratch scratch = Scratch.Current;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnHit* room = hits)
            {
                HewnTree tree = At(memory, placement);
                HewnBuffer list = Room(room, hits.Length);
                while (scratch.MustRepeat(hewn_tree_all_hits(&list, &tree, &ray, scratch.Arena, scratch.Error))) { }
                return (int)list.Count;
            }
        }

        /// <summary>The closest point within a distance.</summary>
        public HewnClosest ClosestPoint(Double3 point, double maxDistance = double.PositiveInfinity)
        {
            HewnClosest result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_closest_point(&result, &tree, &point.X, maxDistance, &error), &error);
            }
            return result;
        }

        /// <summary>The closest point, at a distance that is negative inside a solid or behind a sheet.</summary>
        public HewnClosest SignedDistance(
            Double3 point, double maxDistance = double.PositiveInfinity, bool isSheet = false)
        {
            uint sides = isSheet ? HEWN_SIDES_SHEET : HEWN_SIDES_SOLID;
            HewnClosest result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_signed_distance(&result, &tree, &point.X, maxDistance, sides, &error), &error);
            }
            return result;
        }

        /// <summary>Whether a point is inside a closed surface, a tetrahedron or a box.</summary>
        public bool Contains(Double3 point)
        {
            uint result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_contains(&result, &tree, &point.X, &error), &error);
            }
            return result != 0;
        }

        /// <summary>Lists the elements that reach into a box, and returns their number.</summary>
        public int InBox(Span<int> elements, HewnBounds region)
        {
            Scratch scratch = Scratch.Current;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (int* room = elements)
            {
                HewnTree tree = At(memory, placement);
                HewnBuffer list = Room(room, elements.Length);
                while (scratch.MustRepeat(hewn_tree_in_box(&list, &tree, &region, scratch.Arena, scratch.Error))) { }
                return (int)list.Count;
            }
        }

        /// <summary>Lists the elements that reach into a sphere, and returns their number.</summary>
        public int InSphere(Span<int> elements, Double3 centre, double radius)
        {
            Scratch scratch = Scratch.Current;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (int* room = elements)
            {
                HewnTree tree = At(memory, placement);
                HewnBuffer list = Room(room, elements.Length);
                while (scratch.MustRepeat(hewn_tree_in_sphere(
                    &list, &tree, &centre.X, radius, scratch.Arena, scratch.Error))) { }
                return (int)list.Count;
            }
        }

        /// <summary>The fraction of its way that a moving sphere is free to go: 1 with no contact.</summary>
        public double SweepSphere(out HewnContact contact, Double3 from, Double3 to, double radius)
        {
            double result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnContact* touch = &contact)
            {
                HewnTree tree = At(memory, placement);
                Check(hewn_tree_sweep_sphere(&result, touch, &tree, &from.X, &to.X, radius, &error), &error);
            }
            return result;
        }

        /// <summary>Lists its contacts with a shape within a margin, and returns their number.</summary>
        public int Contacts(Span<HewnContact> contacts, HewnShape shape, double margin = 0)
        {
            Scratch scratch = Scratch.Current;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnContact* room = contacts)
            {
                HewnTree tree = At(memory, placement);
                HewnBuffer list = Room(room, contacts.Length);
                while (scratch.MustRepeat(hewn_tree_shape_contacts(
                    &list, &tree, &shape, margin, scratch.Arena, scratch.Error))) { }
                return (int)list.Count;
            }
        }

        /// <summary>Lists its contacts with another tree within a margin, and returns their number.</summary>
        public int Contacts(Span<HewnContact> contacts, Bvh other, double margin = 0)
        {
            Scratch scratch = Scratch.Current;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (void* otherMemory = &other.shared.Block[0], otherPlacement = &other.transform)
            fixed (HewnContact* room = contacts)
            {
                HewnTree tree = At(memory, placement), otherTree = other.At(otherMemory, otherPlacement);
                HewnBuffer list = Room(room, contacts.Length);
                while (scratch.MustRepeat(hewn_tree_contacts(
                    &list, &tree, &otherTree, margin, scratch.Arena, scratch.Error))) { }
                return (int)list.Count;
            }
        }

        /// <summary>Lists the contacts among its own elements, and returns their number.</summary>
        public int SelfContacts(Span<HewnContact> contacts, double margin = 0)
        {
            Scratch scratch = Scratch.Current;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (HewnContact* room = contacts)
            {
                HewnTree tree = At(memory, placement);
                HewnBuffer list = Room(room, contacts.Length);
                while (scratch.MustRepeat(hewn_tree_contacts(
                    &list, &tree, null, margin, scratch.Arena, scratch.Error))) { }
                return (int)list.Count;
            }
        }

        /// <summary>The deepest contact with another tree, or their closest points if they are apart.</summary>
        public HewnContact ClosestContact(Bvh other, double maxDistance = double.PositiveInfinity)
        {
            HewnContact result;
            HewnError error;
            fixed (void* memory = &shared.Block[0], placement = &transform)
            fixed (void* otherMemory = &other.shared.Block[0], otherPlacement = &other.transform)
            {
                HewnTree tree = At(memory, placement), otherTree = other.At(otherMemory, otherPlacement);
                Check(hewn_tree_closest_contact(&result, &tree, &otherTree, maxDistance, &error), &error);
            }
            return result;
        }
    }
}

using static Hewn.Native;

namespace Hewn
{
    public unsafe partial struct HewnBounds
    {
        public HewnBounds(Double3 min, Double3 max) => (Min, Max) = (min, max);

        /// <summary>The box that holds nothing.</summary>
        public static HewnBounds Empty => Around(default);

        /// <summary>The box around points. One that is not finite throws.</summary>
        public static HewnBounds Around(in Coords points)
        {
            HewnBounds result;
            HewnError error;
            fixed (byte* p = points)
            {
                HewnCoords view = points.At(p);
                Check(hewn_points_bounds(&result, &view, &error), &error);
            }
            return result;
        }

        /// <summary>The smallest box that also holds a point.</summary>
        public readonly HewnBounds Include(Double3 point)
        {
            HewnBounds result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_include(&result, self, &point.X, &error), &error);
            return result;
        }

        /// <summary>The smallest box that holds both.</summary>
        public readonly HewnBounds Union(HewnBounds other)
        {
            HewnBounds result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_union(&result, self, &other, &error), &error);
            return result;
        }

        /// <summary>The points that are in both.</summary>
        public readonly HewnBounds Intersection(HewnBounds other)
        {
            HewnBounds result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_intersection(&result, self, &other, &error), &error);
            return result;
        }

        /// <summary>The box with each face moved out by a margin.</summary>
        public readonly HewnBounds Expand(double margin)
        {
            HewnBounds result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_expand(&result, self, margin, &error), &error);
            return result;
        }

        /// <summary>Whether the two share a point.</summary>
        public readonly bool Overlaps(HewnBounds other)
        {
            uint result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_overlap(&result, self, &other, &error), &error);
            return result != 0;
        }

        /// <summary>Whether a point is in or on the box.</summary>
        public readonly bool Contains(Double3 point)
        {
            uint result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_contain(&result, self, &point.X, &error), &error);
            return result != 0;
        }

        /// <summary>The centre, size, volume, area and bounding sphere.</summary>
        public readonly HewnBoundsMeasures Measure()
        {
            HewnBoundsMeasures result;
            HewnError error;
            fixed (HewnBounds* self = &this)
                Check(hewn_bounds_measure(&result, self, &error), &error);
            return result;
        }
    }
}

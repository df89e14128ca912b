using static Hewn.Native;

namespace Hewn
{
    public unsafe partial struct HewnShape
    {
        /// <summary>All that lies on or behind a plane. The normal points out of it.</summary>
        public static HewnShape HalfPlane(Double3 point, Double3 normal)
        {
            HewnShape result;
            HewnError error;
            Check(hewn_shape_half_plane(&result, &point.X, &normal.X, &error), &error);
            return result;
        }

        /// <summary>A ball.</summary>
        public static HewnShape Sphere(Double3 centre, double radius)
        {
            HewnShape result;
            HewnError error;
            Check(hewn_shape_sphere(&result, &centre.X, radius, &error), &error);
            return result;
        }

        /// <summary>A cylinder whose flat ends are centred on two points.</summary>
        public static HewnShape Cylinder(Double3 from, Double3 to, double radius)
        {
            HewnShape result;
            HewnError error;
            Check(hewn_shape_cylinder(&result, &from.X, &to.X, radius, &error), &error);
            return result;
        }

        /// <summary>All that lies within a radius of a segment.</summary>
        public static HewnShape Capsule(Double3 from, Double3 to, double radius)
        {
            HewnShape result;
            HewnError error;
            Check(hewn_shape_capsule(&result, &from.X, &to.X, radius, &error), &error);
            return result;
        }

        /// <summary>A box along the world's axes.</summary>
        public static HewnShape Box(Double3 centre, Double3 halfSize)
        {
            HewnShape result;
            HewnError error;
            Check(hewn_shape_box(&result, &centre.X, &halfSize.X, &error), &error);
            return result;
        }

        /// <summary>The smallest sphere that holds points.</summary>
        public static HewnShape SphereAround(in Coords points)
        {
            HewnShape result;
            HewnError error;
            fixed (byte* p = points)
            {
                HewnCoords view = points.At(p);
                Check(hewn_points_sphere(&result, &view, &error), &error);
            }
            return result;
        }

        /// <summary>A tight oriented box that holds points.</summary>
        public static HewnShape BoxAround(in Coords points)
        {
            HewnShape result;
            HewnError error;
            fixed (byte* p = points)
            {
                HewnCoords view = points.At(p);
                Check(hewn_points_box(&result, &view, &error), &error);
            }
            return result;
        }

        /// <summary>The shape, moved. A transform that would make it another kind of shape throws.</summary>
        public readonly HewnShape Transformed(HewnTransform transform)
        {
            HewnShape result;
            HewnError error;
            fixed (HewnShape* self = &this)
                Check(hewn_shape_transform(&result, self, &transform, &error), &error);
            return result;
        }

        /// <summary>The smallest box around it.</summary>
        public readonly HewnBounds Bounds()
        {
            HewnBounds result;
            HewnError error;
            fixed (HewnShape* self = &this)
                Check(hewn_shape_bounds(&result, self, &error), &error);
            return result;
        }

        /// <summary>The closest point of its surface, with a distance that is negative inside.</summary>
        public readonly HewnSurfacePoint ClosestPoint(Double3 point)
        {
            HewnSurfacePoint result;
            HewnError error;
            fixed (HewnShape* self = &this)
                Check(hewn_shape_closest_point(&result, self, &point.X, &error), &error);
            return result;
        }

        /// <summary>Where a ray first crosses its surface. For a miss, the distance is infinite.</summary>
        public readonly HewnSurfacePoint FirstHit(HewnRay ray)
        {
            HewnSurfacePoint result;
            HewnError error;
            fixed (HewnShape* self = &this)
                Check(hewn_shape_first_hit(&result, self, &ray, &error), &error);
            return result;
        }

        /// <summary>Its contact with a shape within a margin. A sphere or a capsule meets any shape.</summary>
        public readonly HewnContact Contact(HewnShape other, double margin = 0)
        {
            HewnContact result;
            HewnError error;
            fixed (HewnShape* self = &this)
                Check(hewn_shape_contact(&result, self, &other, margin, &error), &error);
            return result;
        }

        /// <summary>Whether the two share a point.</summary>
        public readonly bool Overlaps(HewnShape other)
        {
            uint result;
            HewnError error;
            fixed (HewnShape* self = &this)
                Check(hewn_shape_overlap(&result, self, &other, &error), &error);
            return result != 0;
        }
    }
}

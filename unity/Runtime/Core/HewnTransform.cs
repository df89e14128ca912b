using System;
using static Hewn.Native;

namespace Hewn
{
    public unsafe partial struct HewnTransform
    {
        /// <summary>The transform that changes nothing. <c>default</c> is no transform at all.</summary>
        public static HewnTransform Identity => Translate(default);

        /// <summary>Moves by an offset.</summary>
        public static HewnTransform Translate(Double3 offset)
        {
            HewnTransform result;
            HewnError error;
            Check(hewn_transform_translate(&result, offset.X, offset.Y, offset.Z, &error), &error);
            return result;
        }

        /// <summary>Scales each axis about the origin. A negative factor mirrors, and 0 throws.</summary>
        public static HewnTransform Scale(Double3 factors)
        {
            HewnTransform result;
            HewnError error;
            Check(hewn_transform_scale(&result, factors.X, factors.Y, factors.Z, &error), &error);
            return result;
        }

        /// <summary>Turns about an axis: about z, a positive angle takes x towards y.</summary>
        public static HewnTransform Rotate(Double3 axis, double degrees)
        {
            HewnTransform result;
            HewnError error;
            Check(hewn_transform_rotate_degrees(&result, &axis.X, degrees, &error), &error);
            return result;
        }

        /// <summary>The rotation of a quaternion of any length but zero.</summary>
        public static HewnTransform FromQuaternion(double x, double y, double z, double w)
        {
            HewnTransform result;
            HewnError error;
            Check(hewn_transform_from_quaternion(&result, x, y, z, w, &error), &error);
            return result;
        }

        /// <summary>From a column-major 4 x 4 matrix. A singular or projective one throws.</summary>
        public static HewnTransform FromMatrix(ReadOnlySpan<double> matrix)
        {
            Require(matrix.Length == 16, "A matrix has 16 numbers.");
            HewnTransform result;
            HewnError error;
            fixed (double* numbers = matrix)
                Check(hewn_transform_from_matrix(&result, numbers, &error), &error);
            return result;
        }

        /// <summary>Applies <paramref name="first"/> and then <paramref name="second"/>.</summary>
        public static HewnTransform operator *(HewnTransform second, HewnTransform first)
        {
            HewnTransform result;
            HewnError error;
            Check(hewn_transform_compose(&result, &second, &first, &error), &error);
            return result;
        }

        /// <summary>The transform that undoes this one.</summary>
        public readonly HewnTransform Inverted()
        {
            HewnTransform result;
            HewnError error;
            fixed (HewnTransform* self = &this)
                Check(hewn_transform_invert(&result, self, &error), &error);
            return result;
        }

        /// <summary>Whether it swaps left and right.</summary>
        public readonly bool Mirrors()
        {
            uint result;
            HewnError error;
            fixed (HewnTransform* self = &this)
                Check(hewn_transform_mirrors(&result, self, &error), &error);
            return result != 0;
        }

        /// <summary>A transformed point.</summary>
        public readonly Double3 Apply(Double3 point)
        {
            ApplyToPoints(new Span<Double3>(&point, 1).AsDoubles());
            return point;
        }

        /// <summary>The smallest box around the transformed corners of a box.</summary>
        public readonly HewnBounds Apply(HewnBounds bounds)
        {
            HewnBounds result;
            HewnError error;
            fixed (HewnTransform* self = &this)
                Check(hewn_bounds_transform(&result, &bounds, self, &error), &error);
            return result;
        }

        /// <summary>Transforms points in place, and returns their new bounds.</summary>
        public readonly HewnBounds ApplyToPoints(in CoordsOut points)
        {
            HewnBounds bounds;
            HewnError error;
            fixed (HewnTransform* self = &this)
            fixed (byte* p = points)
            {
                HewnCoordsOut view = points.At(p);
                Check(hewn_points_transform(&view, &bounds, null, self, &error), &error);
            }
            return bounds;
        }

        /// <summary>Writes transformed points to other memory, and returns their bounds.</summary>
        public readonly HewnBounds ApplyToPoints(in CoordsOut results, in Coords points)
        {
            HewnBounds bounds;
            HewnError error;
            fixed (HewnTransform* self = &this)
            fixed (byte* r = results, p = points)
            {
                HewnCoordsOut to = results.At(r);
                HewnCoords from = points.At(p);
                Check(hewn_points_transform(&to, &bounds, &from, self, &error), &error);
            }
            return bounds;
        }

        /// <summary>Transforms vectors in place, which translation leaves alone.</summary>
        public readonly void ApplyToVectors(in CoordsOut vectors)
        {
            HewnError error;
            fixed (HewnTransform* self = &this)
            fixed (byte* v = vectors)
            {
                HewnCoordsOut view = vectors.At(v);
                Check(hewn_vectors_transform(&view, null, self, &error), &error);
            }
        }

        /// <summary>Transforms normals in place, and scales them to length 1.</summary>
        public readonly void ApplyToNormals(in CoordsOut normals)
        {
            HewnError error;
            fixed (HewnTransform* self = &this)
            fixed (byte* n = normals)
            {
                HewnCoordsOut view = normals.At(n);
                Check(hewn_normals_transform(&view, null, self, &error), &error);
            }
        }

        /// <summary>
        /// Transforms a mesh in place, and returns its new bounds. A mirror rewinds the triangles so
        /// that they stay outward. <paramref name="normals"/> may be <c>default</c>.
        /// </summary>
        public readonly HewnBounds ApplyToMesh(in CoordsOut positions, in CoordsOut normals, in IndicesOut triangles)
        {
            Whole(triangles.Length, 3);
            HewnBounds bounds;
            HewnError error;
            fixed (HewnTransform* self = &this)
            fixed (byte* p = positions, n = normals, t = triangles)
            {
                HewnCoordsOut points = positions.At(p), directions = normals.At(n);
                HewnIndicesOut faces = triangles.At(t);
                Check(hewn_mesh_transform(
                    &points, normals.IsGiven ? &directions : null, triangles.IsGiven ? &faces : null,
                    &bounds, 3, self, &error), &error);
            }
            return bounds;
        }
    }
}

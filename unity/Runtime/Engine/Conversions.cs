using System;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hewn
{
    /// <summary>
    /// Between Unity's types and Hewn's. Nothing is mirrored or rewound: a clockwise face in
    /// left-handed space is an outward one to Hewn.
    /// </summary>
    public static class Conversions
    {
        public static Double3 ToHewn(this Vector3 vector) => new Double3(vector.x, vector.y, vector.z);

        public static HewnBounds ToHewn(this Bounds bounds) => new HewnBounds(bounds.min.ToHewn(), bounds.max.ToHewn());

        public static HewnRay ToHewn(this Ray ray, double maxDistance = double.PositiveInfinity) =>
            new HewnRay(ray.origin.ToHewn(), ray.direction.ToHewn(), maxDistance);

        /// <summary>A singular or projective matrix throws.</summary>
        public static HewnTransform ToHewn(this Matrix4x4 matrix)
        {
            Span<double> numbers = stackalloc double[16];
            for (int index = 0; index < 16; index++) numbers[index] = matrix[index % 4, index / 4];
            return HewnTransform.FromMatrix(numbers);
        }

        public static Vector3 ToUnity(this Double3 vector) =>
            new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z);

        /// <summary>An empty box becomes a point at the origin.</summary>
        public static Bounds ToUnity(this HewnBounds bounds)
        {
            HewnBoundsMeasures measures = bounds.Measure();
            return new Bounds(measures.Centre.ToUnity(), measures.Size.ToUnity());
        }

        /// <summary>A view that may be written. For one that is only read, start from <c>AsReadOnly()</c>.</summary>
        public static CoordsOut AsFloats<T>(this NativeArray<T> items, int offset = 0) where T : unmanaged =>
            items.AsSpan().AsFloats(offset);

        public static Coords AsFloats<T>(this NativeArray<T>.ReadOnly items, int offset = 0) where T : unmanaged =>
            items.AsReadOnlySpan().AsFloats(offset);

        /// <summary>An attribute where it lies in its vertex stream. It must be stored as 32-bit floats.</summary>
        public static Coords Read(this Mesh.MeshData data, VertexAttribute attribute)
        {
            var (stream, offset, stride) = Locate(data, attribute);
            return stream.AsReadOnlySpan().AsFloats(offset, stride);
        }

        /// <summary><see cref="Read"/> for writable mesh data.</summary>
        public static CoordsOut Edit(this Mesh.MeshData data, VertexAttribute attribute)
        {
            var (stream, offset, stride) = Locate(data, attribute);
            return stream.AsSpan().AsFloats(offset, stride);
        }

        static (NativeArray<byte> Stream, int Offset, int Stride) Locate(Mesh.MeshData data, VertexAttribute attribute)
        {
            if (!data.HasVertexAttribute(attribute)
                || data.GetVertexAttributeFormat(attribute) != VertexAttributeFormat.Float32)
                throw new ArgumentException($"The mesh has no {attribute} of 32-bit floats.");
            int stream = data.GetVertexAttributeStream(attribute);
            return (data.GetVertexData<byte>(stream), data.GetVertexAttributeOffset(attribute),
                data.GetVertexBufferStride(stream));
        }
    }
}

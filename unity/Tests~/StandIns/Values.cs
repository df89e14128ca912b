// The declarations that the package uses, after Unity's scripting reference. They do only as much
// as the tests need.

using System;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);

        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);

        public Vector3 normalized => this * (1 / magnitude);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;

        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
    }

    public struct Quaternion { }

    public struct Matrix4x4
    {
        float[] numbers;

        public float this[int row, int column]
        {
            get => numbers[row + 4 * column];
            set => (numbers ??= new float[16])[row + 4 * column] = value;
        }
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (min, max) = (center - size * 0.5f, center + size * 0.5f);

        public Vector3 min { get; }

        public Vector3 max { get; }
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }

        public Vector3 direction { get; }
    }
}

namespace Unity.Collections
{
    public enum Allocator { Temp }

    public struct NativeArray<T> where T : struct
    {
        readonly T[] items;

        public NativeArray(T[] array, Allocator allocator) => items = array;

        public readonly Span<T> AsSpan() => items;

        public readonly ReadOnlySpan<T> AsReadOnlySpan() => items;

        public ReadOnly AsReadOnly() => new ReadOnly { Items = items };

        public struct ReadOnly
        {
            internal T[] Items;

            public readonly ReadOnlySpan<T> AsReadOnlySpan() => Items;
        }
    }
}

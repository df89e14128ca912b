using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }

    public enum VertexAttribute { Position, Normal, Tangent }

    public enum VertexAttributeFormat { Float32, Float16 }
}

namespace UnityEngine
{
    public enum MeshTopology { Triangles }

    public sealed class Mesh : Object
    {
        readonly Dictionary<int, int[]> subMeshes = new Dictionary<int, int[]>();

        public Mesh() => Clear();

        public bool isReadable { get; private set; } = true;

        public Vector3[] vertices { get; private set; }

        public Vector3[] normals { get; private set; }

        public Vector2[] uv { get; private set; }

        public int subMeshCount { get; set; }

        public IndexFormat indexFormat { get; set; }

        public void Clear()
        {
            (vertices, normals, uv, subMeshCount) = (new Vector3[0], new Vector3[0], new Vector2[0], 1);
            subMeshes.Clear();
        }

        public MeshTopology GetTopology(int submesh) => MeshTopology.Triangles;

        public int[] GetTriangles(int submesh) => subMeshes[submesh];

        public void SetTriangles(List<int> triangles, int submesh)
        {
            if (submesh >= subMeshCount || triangles.Exists(vertex => vertex >= vertices.Length))
                throw new ArgumentException();
            subMeshes[submesh] = triangles.ToArray();
        }

        public void SetVertices(List<Vector3> inVertices) => vertices = inVertices.ToArray();

        public void SetNormals(List<Vector3> inNormals) => normals = inNormals.ToArray();

        public void SetUVs(int channel, List<Vector2> uvs) => uv = uvs.ToArray();

        public void RecalculateTangents() { }

        public void UploadMeshData(bool markNoLongerReadable) => isReadable = !markNoLongerReadable;

        /// <summary>One stream, in which only the position and the normal are floats.</summary>
        public struct MeshData
        {
            public byte[] StandInBytes;
            public int StandInNormalOffset, StandInStride;

            public bool HasVertexAttribute(VertexAttribute attr) => true;

            public VertexAttributeFormat GetVertexAttributeFormat(VertexAttribute attr) =>
                attr == VertexAttribute.Tangent ? VertexAttributeFormat.Float16 : VertexAttributeFormat.Float32;

            public int GetVertexAttributeStream(VertexAttribute attr) => 0;

            public int GetVertexAttributeOffset(VertexAttribute attr) =>
                attr == VertexAttribute.Normal ? StandInNormalOffset : 0;

            public int GetVertexBufferStride(int stream) => StandInStride;

            public NativeArray<T> GetVertexData<T>(int stream = 0) where T : struct =>
                new NativeArray<T>((T[])(object)StandInBytes, Allocator.Temp);
        }
    }
}

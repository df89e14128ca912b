using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hewn
{
    /// <summary>Fills meshes from lists that it reuses. One is enough: meshes belong to the main thread.</summary>
    sealed class MeshWriter
    {
        static readonly MeshWriter Shared = new MeshWriter();

        readonly List<Vector3> positions = new List<Vector3>(), normals = new List<Vector3>();
        readonly List<Vector2> uvs = new List<Vector2>();
        readonly List<int> indices = new List<int>();
        readonly Dictionary<int, int> hullCorners = new Dictionary<int, int>();

        internal static MeshWriter Begin()
        {
            Shared.positions.Clear();
            Shared.normals.Clear();
            Shared.uvs.Clear();
            return Shared;
        }

        internal void Add(Vector3 position, Vector3 normal, Vector2 uv)
        {
            positions.Add(position);
            normals.Add(normal);
            uvs.Add(uv);
        }

        internal void Amend(int vertex, Vector3 normal, Vector2 uv) => (normals[vertex], uvs[vertex]) = (normal, uv);

        /// <summary>Each triangle goes to the sub-mesh of its source, or to the last if it has none.</summary>
        internal void Finish(
            Mesh mesh, ReadOnlySpan<int> triangles, ReadOnlySpan<int> sources, int[] subMeshes, int subMeshCount)
        {
            SetPositions(mesh, subMeshCount);
            mesh.SetNormals(normals);
            mesh.SetUVs(0, uvs);
            for (int subMesh = 0; subMesh < subMeshCount; subMesh++)
            {
                indices.Clear();
                for (int triangle = 0; triangle < sources.Length; triangle++)
                {
                    if (subMesh != (sources[triangle] < 0 ? subMeshCount - 1 : subMeshes[sources[triangle]])) continue;
                    foreach (int vertex in triangles.Slice(3 * triangle, 3)) indices.Add(vertex);
                }
                mesh.SetTriangles(indices, subMesh);
            }
            mesh.RecalculateTangents();
        }

        /// <summary>Keeps only the hull's corners, so that a collider has no other vertex to wrap.</summary>
        internal void FinishHull(Mesh mesh, ReadOnlySpan<PieceVertex> vertices, ReadOnlySpan<int> hull)
        {
            hullCorners.Clear();
            indices.Clear();
            foreach (int vertex in hull)
            {
                if (hullCorners.TryAdd(vertex, positions.Count))
                    positions.Add(new Vector3(vertices[vertex].X, vertices[vertex].Y, vertices[vertex].Z));
                indices.Add(hullCorners[vertex]);
            }
            SetPositions(mesh, 1);
            mesh.SetTriangles(indices, 0);
        }

        void SetPositions(Mesh mesh, int subMeshCount)
        {
            mesh.Clear();
            mesh.indexFormat = positions.Count > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16;
            mesh.SetVertices(positions);
            mesh.subMeshCount = subMeshCount;
        }
    }
}

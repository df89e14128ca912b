using System;
using System.Collections.Generic;
using UnityEngine;

namespace Hewn
{
    /// <summary>
    /// A mesh's positions, normals, first UVs and sub-meshes, read once. Its other channels are left
    /// behind. Make it and write meshes on the main thread; all else may run on any.
    /// </summary>
    public sealed class MeshCopy
    {
        /// <summary>Under half a texel of a texture that is 4096 wide.</summary>
        const double UvTolerance = 1e-4;

        public readonly Vector3[] Positions, Normals;
        public readonly Vector2[] Uvs;
        public readonly int[] Triangles;

        /// <summary>The sub-mesh of each triangle.</summary>
        public readonly int[] SubMeshes;

        public readonly int SubMeshCount;

        /// <summary>A mesh without normals gets smooth ones, and one without UVs gets zeros.</summary>
        public MeshCopy(Mesh mesh)
        {
            if (!mesh) throw new ArgumentNullException(nameof(mesh));
            if (!mesh.isReadable) throw new ArgumentException($"Enable Read/Write for the mesh {mesh.name}.");
            (Positions, Normals, Uvs, SubMeshCount) = (mesh.vertices, mesh.normals, mesh.uv, mesh.subMeshCount);
            (Triangles, SubMeshes) = ReadTriangles(mesh);
            if (Uvs.Length == 0) Uvs = new Vector2[Positions.Length];
            if (Normals.Length > 0) return;
            Normals = new Vector3[Positions.Length];
            Meshes.Normals(Normals.AsFloats(), Positions.AsFloats(), Triangles);
        }

        Appearance Appearance => new Appearance
        {
            Normals = Normals.AsFloats(),
            Attributes = Uvs.AsFloats(),
            Components = 2,
            Tolerance = UvTolerance,
            Labels = SubMeshes,
        };

        /// <summary>Transforms the copy. Normals follow, and a mirror leaves the faces outward.</summary>
        public void Transform(HewnTransform transform) =>
            transform.ApplyToMesh(Positions.AsFloats(), Normals.AsFloats(), Triangles);

        /// <summary>A tree whose hits name the triangles of this copy.</summary>
        public Bvh ToBvh() => new Bvh(Positions.AsFloats(), Triangles);

        /// <summary>Prepares it for cutting, with its seams and the borders of its sub-meshes.</summary>
        public Solid ToSolid(HewnSolidOptions options = default) =>
            new Solid(Positions.AsFloats(), Triangles, Appearance, options);

        /// <summary>Writes a piece of <see cref="ToSolid"/>. Its inner faces are one more sub-mesh, the last.</summary>
        public void WritePiece(Mesh result, Pieces pieces, int piece)
        {
            pieces.CarryNormals(piece, Normals.AsFloats());
            pieces.CarryUvs(piece, Uvs.AsFloats());
            MeshWriter writer = MeshWriter.Begin();
            foreach (PieceVertex v in pieces.Vertices(piece))
            {
                var normal = new Vector3(v.NormalX, v.NormalY, v.NormalZ);
                writer.Add(new Vector3(v.X, v.Y, v.Z), normal, new Vector2(v.U, v.V));
            }
            writer.Finish(result, pieces.Triangles(piece), pieces.TriangleSources(piece), SubMeshes, SubMeshCount + 1);
        }

        /// <summary>Writes a piece's convex hull, for a collider.</summary>
        public static void WriteHull(Mesh result, Pieces pieces, int piece) =>
            MeshWriter.Begin().FinishHull(result, pieces.Vertices(piece), pieces.Hull(piece));

        /// <summary>Writes the mesh without the vertices that its shape and its look do not need.</summary>
        public HewnFilterReport WriteFiltered(Mesh result, HewnFilterOptions options = default)
        {
            int most = 2 * SubMeshes.Length + 64; // allows for stitches
            int[] triangles = new int[3 * most], ofVertex = new int[3 * most], ofTriangle = new int[most];
            var blends = new HewnBlend[most];
            Filtered kept = Meshes.Filter(
                default, triangles, Positions.AsFloats(), Triangles, Appearance, options, ofVertex, ofTriangle, blends);

            MeshWriter writer = MeshWriter.Begin();
            foreach (int source in ofVertex.AsSpan(0, kept.Vertices))
                writer.Add(Positions[source], Normals[source], Uvs[source]);
            foreach (HewnBlend blend in blends.AsSpan(0, kept.Blends))
            {
                var (a, b, c) = (blend.Corners[0], blend.Corners[1], blend.Corners[2]);
                Vector3 w = blend.Weights.ToUnity(), normal = Normals[a] * w.x + Normals[b] * w.y + Normals[c] * w.z;
                writer.Amend((int)blend.Vertex, normal.normalized, Uvs[a] * w.x + Uvs[b] * w.y + Uvs[c] * w.z);
            }
            writer.Finish(result, triangles, ofTriangle.AsSpan(0, kept.Triangles), SubMeshes, SubMeshCount);
            return kept.Report;
        }

        static (int[] Triangles, int[] SubMeshes) ReadTriangles(Mesh mesh)
        {
            var (triangles, subMeshes) = (new List<int>(), new List<int>());
            for (int subMesh = 0; subMesh < mesh.subMeshCount; subMesh++)
            {
                if (mesh.GetTopology(subMesh) != MeshTopology.Triangles)
                    throw new ArgumentException($"Sub-mesh {subMesh} of {mesh.name} is not made of triangles.");
                triangles.AddRange(mesh.GetTriangles(subMesh));
                while (3 * subMeshes.Count < triangles.Count) subMeshes.Add(subMesh);
            }
            return (triangles.ToArray(), subMeshes.ToArray());
        }
    }
}

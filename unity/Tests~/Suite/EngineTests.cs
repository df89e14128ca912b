using System;
using System.Linq;
using System.Runtime.InteropServices;
using Hewn.Samples;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Rendering;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    /// <summary>The engine layer and the sample, against the stand-ins.</summary>
    [Allocates]
    static class EngineTests
    {
        public static void MatricesRaysAndBoxesConvert()
        {
            Transform placed = Wall().transform;
            Bvh tree = new MeshCopy(CubeMesh()).ToBvh();
            tree.Placement = placed.localToWorldMatrix.ToHewn();
            Near(4.75, tree.FirstHit(new Ray(new Vector3(10, 0, 5), new Vector3(0, 0, -3)).ToHewn()).T);
            Near((12, 1, 0.25), tree.Bounds().ToUnity().ToHewn().Max);
        }

        public static void ANativeArrayIsChangedWhereItLies()
        {
            var points = new NativeArray<Vector3>(new[] { new Vector3(1, 2, 3) }, Allocator.Temp);
            HewnTransform.Translate((1, 1, 1)).ApplyToPoints(points.AsFloats());
            Near((2, 3, 4), HewnBounds.Around(points.AsReadOnly().AsFloats()).Max);
        }

        public static void MeshDataIsChangedWhereItLies()
        {
            byte[] bytes = MemoryMarshal.AsBytes(Cube.Plain.Vertices.AsSpan()).ToArray();
            var data = new Mesh.MeshData
            {
                StandInBytes = bytes,
                StandInNormalOffset = Vertex.NormalOffset,
                StandInStride = Vertex.Size,
            };
            HewnTransform.Scale((2, 3, 4)).ApplyToPoints(data.Edit(VertexAttribute.Position));
            Near((2, 3, 4), HewnBounds.Around(data.Read(VertexAttribute.Position)).Max);
            Near((1, 1, 1), HewnBounds.Around(data.Read(VertexAttribute.Normal)).Max);
            Throws<ArgumentException>(() => data.Read(VertexAttribute.Tangent));
        }

        public static void AFilteredMeshKeepsItsSubMeshesAndUvs()
        {
            var result = new Mesh();
            new MeshCopy(CubeMesh()).WriteFiltered(result);
            That(result.vertices.Length == 24 && result.GetTriangles(0).Length == 6
                && result.GetTriangles(1).Length == 30);
            Near(8, Volume(result));
            ExpectOuterUvs(result, scale: (1, 1, 1));
        }

        public static void AStitchOnASeamMixesTheUvsOfItsOwnSide()
        {
            // One triangle on the left of the y axis, and two bent ones that meet halfway along its edge.
            Double3[] left = { (0, 0, 0), (0, 2, 0), (-1, 1, 0) };
            Double3[] right = { (0, 0, 0), (1, 0, 1), (0, 1, 0), (0, 1, 0), (1, 2, -1), (0, 2, 0) };
            var mesh = new Mesh { subMeshCount = 2 };
            mesh.SetVertices(left.Concat(right).Select(Conversions.ToUnity).ToList());
            mesh.SetUVs(0, mesh.vertices.Select((at, index) => new Vector2(at.y, index < 3 ? 0 : 1)).ToList());
            mesh.SetTriangles(Enumerable.Range(0, 3).ToList(), 0);
            mesh.SetTriangles(Enumerable.Range(3, 6).ToList(), 1);

            Equal(1, (long)new MeshCopy(mesh).WriteFiltered(mesh).Stitches);
            Equal(6, mesh.GetTriangles(0).Length);
            foreach (int vertex in mesh.GetTriangles(0))
                Near((mesh.vertices[vertex].y, 0, 0), (mesh.uv[vertex].x, mesh.uv[vertex].y, 0));
        }

        public static void AMeshThatCannotBeReadIsRefused()
        {
            Mesh mesh = CubeMesh();
            mesh.UploadMeshData(markNoLongerReadable: true);
            That(Throws<ArgumentException>(() => new MeshCopy(mesh)).Message.Contains("Read/Write"));
        }

        public static void TheSampleShattersAWallIntoBodies()
        {
            GameObject wall = Wall();
            var sample = wall.AddComponent<ShatterOnImpact>();
            (sample.innerMaterial, sample.density) = (new Material(), 1);
            GameObject.StandInScene.Clear();
            foreach (float speed in new float[] { 1, 9, 9 })
            {
                var contact = new ContactPoint { point = new Vector3(11, 0, 0.25f) };
                wall.SendMessage("OnCollisionEnter",
                    new Collision { relativeVelocity = new Vector3(0, 0, speed), StandInContact = contact });
                Equal(speed < sample.breakingSpeed ? 0 : sample.pieceCount, GameObject.StandInScene.Count);
            }

            That(!wall);
            Near(4, GameObject.StandInScene.Sum(piece => piece.GetComponent<Rigidbody>().mass));
            foreach (GameObject piece in GameObject.StandInScene)
            {
                Mesh surface = piece.GetComponent<MeshFilter>().sharedMesh;
                Near(piece.GetComponent<Rigidbody>().mass, Volume(surface));
                Near(Volume(surface), Volume(piece.GetComponent<MeshCollider>().sharedMesh));
                That(surface.GetTriangles(2).Length > 0
                    && piece.GetComponent<MeshRenderer>().sharedMaterials[2] == sample.innerMaterial);
                ExpectOuterUvs(surface, scale: (2, 1, 0.25));
                UnityEngine.Object.Destroy(piece);
                That(!surface);
            }
        }

        /// <summary>One side is the first sub-mesh, and the other five are the second.</summary>
        static Mesh CubeMesh()
        {
            var (mesh, cube) = (new Mesh { subMeshCount = 2 }, Cube.Fine);
            mesh.SetVertices(cube.Vertices.Select(vertex => vertex.Position.ToUnity()).ToList());
            mesh.SetNormals(cube.Vertices.Select(vertex => vertex.Normal.ToUnity()).ToList());
            mesh.SetUVs(0, cube.Vertices.Select(vertex => new Vector2(vertex.U, vertex.V)).ToList());
            mesh.SetTriangles(cube.Triangles.Take(cube.Triangles.Length / 6).ToList(), 0);
            mesh.SetTriangles(cube.Triangles.Skip(cube.Triangles.Length / 6).ToList(), 1);
            return mesh;
        }

        static GameObject Wall()
        {
            var wall = new GameObject("Wall");
            (wall.transform.position, wall.transform.localScale) = (new Vector3(10, 0, 0), new Vector3(2, 1, 0.25f));
            wall.AddComponent<MeshFilter>().sharedMesh = CubeMesh();
            wall.AddComponent<MeshRenderer>().sharedMaterials = new[] { new Material(), new Material() };
            return wall;
        }

        static double Volume(Mesh mesh) => Enumerable.Range(0, mesh.subMeshCount)
            .Sum(subMesh => Cube.Volume<Vector3>(mesh.vertices, mesh.GetTriangles(subMesh), Conversions.ToHewn));

        static void ExpectOuterUvs(Mesh mesh, Double3 scale)
        {
            foreach (int vertex in mesh.GetTriangles(0).Concat(mesh.GetTriangles(1)))
            {
                Vector3 at = mesh.vertices[vertex];
                var (u, v) = Cube.Uv((at.x / scale.X, at.y / scale.Y, at.z / scale.Z));
                Near((u, v, 0), (mesh.uv[vertex].x, mesh.uv[vertex].y, 0));
            }
        }
    }
}

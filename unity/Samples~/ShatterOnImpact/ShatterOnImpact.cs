using UnityEngine;

namespace Hewn.Samples
{
    /// <summary>Replaces a closed mesh with rigid pieces when something hits it hard enough.</summary>
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class ShatterOnImpact : MonoBehaviour
    {
        [Tooltip("For the broken faces. Without one, they take the object's first material.")]
        public Material innerMaterial;

        [Min(2)] public int pieceCount = 24;

        [Tooltip("The slowest impact that breaks it, in metres per second.")]
        [Min(0)] public float breakingSpeed = 4;

        [Tooltip("How fast the pieces leave the point of impact, in metres per second.")]
        [Min(0)] public float burstSpeed = 1;

        [Tooltip("In kilograms per cubic metre.")]
        [Min(0.001f)] public float density = 1000;

        [Tooltip("One seed and one point of impact give the same pieces on every platform.")]
        public int seed;

        static readonly Pieces Pieces = new Pieces();

        MeshCopy source;
        Solid solid;
        HewnTransform scale;

        void Awake()
        {
            // With the scale in the mesh, a cube that is stretched into a wall breaks into unstretched pieces.
            scale = HewnTransform.Scale(transform.lossyScale.ToHewn());
            source = new MeshCopy(GetComponent<MeshFilter>().sharedMesh);
            source.Transform(scale);
            solid = source.ToSolid();
        }

        void OnDestroy() => solid?.Dispose();

        void OnCollisionEnter(Collision collision)
        {
            if (collision.contactCount > 0 && collision.relativeVelocity.magnitude >= breakingSpeed)
                Shatter(collision.GetContact(0).point);
        }

        /// <summary>Breaks the object, most finely around a point in the world.</summary>
        public void Shatter(Vector3 point)
        {
            if (solid == null) return; // a second hit in the same step
            var sites = new Double3[pieceCount];
            Double3 impact = scale.Apply(transform.InverseTransformPoint(point).ToHewn());
            solid.Sites(sites, (ulong)seed, HewnSitePattern.Impact(impact));
            solid.Fracture(Pieces, sites);
            solid.Dispose();
            solid = null;

            Material[] materials = Materials();
            for (int piece = 0; piece < Pieces.Count; piece++) Launch(Spawn(piece, materials), point);
            gameObject.SetActive(false);
            Destroy(gameObject);
        }

        Material[] Materials()
        {
            Material[] materials = GetComponent<MeshRenderer>().sharedMaterials;
            System.Array.Resize(ref materials, source.SubMeshCount + 1);
            materials[source.SubMeshCount] = innerMaterial ? innerMaterial : materials[0];
            return materials;
        }

        Rigidbody Spawn(int piece, Material[] materials)
        {
            var spawned = new GameObject($"{name} {piece}") { layer = gameObject.layer };
            spawned.transform.SetPositionAndRotation(transform.position, transform.rotation);

            var shard = spawned.AddComponent<Shard>();
            source.WritePiece(shard.Surface, Pieces, piece);
            MeshCopy.WriteHull(shard.Hull, Pieces, piece);
            spawned.AddComponent<MeshRenderer>().sharedMaterials = materials;

            // A new collider cooks the filter's mesh if there is one, so the filter comes after it.
            var hull = spawned.AddComponent<MeshCollider>();
            hull.convex = true;
            hull.sharedMesh = shard.Hull;
            spawned.AddComponent<MeshFilter>().sharedMesh = shard.Surface;

            HewnMassProperties mass = Pieces[piece].Mass;
            var body = spawned.AddComponent<Rigidbody>();
            body.mass = density * (float)mass.Volume;
            body.centerOfMass = mass.Centre.ToUnity();
            return body;
        }

        void Launch(Rigidbody body, Vector3 impact)
        {
            Vector3 centre = body.transform.TransformPoint(body.centerOfMass);
            body.linearVelocity = (centre - impact).normalized * burstSpeed;
            if (!TryGetComponent(out Rigidbody whole)) return;
            body.linearVelocity += whole.GetPointVelocity(centre);
            body.angularVelocity = whole.angularVelocity;
        }
    }
}

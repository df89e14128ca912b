using UnityEngine;

namespace Hewn.Samples
{
    /// <summary>Owns a piece's meshes, which Unity would otherwise keep after the piece is destroyed.</summary>
    public sealed class Shard : MonoBehaviour
    {
        public Mesh Surface { get; private set; }

        public Mesh Hull { get; private set; }

        void Awake() => (Surface, Hull) = (new Mesh(), new Mesh());

        void OnDestroy()
        {
            Destroy(Surface);
            Destroy(Hull);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        bool isDestroyed;

        public string name { get; set; }

        public static implicit operator bool(Object exists) => exists != null && !exists.isDestroyed;

        public static void Destroy(Object obj)
        {
            (obj as GameObject)?.SendMessage("OnDestroy");
            obj.isDestroyed = true;
        }
    }

    public sealed class GameObject : Object
    {
        public static readonly List<GameObject> StandInScene = new List<GameObject>();

        readonly List<Component> components = new List<Component>();

        public GameObject(string name)
        {
            (this.name, transform) = (name, AddComponent<Transform>());
            StandInScene.Add(this);
        }

        public int layer { get; set; }

        public Transform transform { get; }

        public T AddComponent<T>() where T : Component
        {
            var component = Activator.CreateInstance<T>();
            component.gameObject = this;
            components.Add(component);
            Send(component, "Awake", null);
            return component;
        }

        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();

        public void SetActive(bool value) { }

        public void SendMessage(string methodName, object value = null) =>
            components.ForEach(each => Send(each, methodName, value));

        static void Send(Component to, string message, object value) => to.GetType()
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
            ?.Invoke(to, value == null ? null : new[] { value });
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }

        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public class MonoBehaviour : Component { }

    /// <summary>It has no parent, and does not turn.</summary>
    public class Transform : Component
    {
        public Vector3 position { get; set; }

        public Quaternion rotation { get; set; }

        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);

        public Vector3 lossyScale => localScale;

        public Matrix4x4 localToWorldMatrix => new Matrix4x4
        {
            [0, 0] = localScale.x,
            [1, 1] = localScale.y,
            [2, 2] = localScale.z,
            [0, 3] = position.x,
            [1, 3] = position.y,
            [2, 3] = position.z,
            [3, 3] = 1,
        };

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);

        public Vector3 TransformPoint(Vector3 position) =>
            this.position + new Vector3(position.x * localScale.x, position.y * localScale.y,
                position.z * localScale.z);

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            Vector3 offset = position - this.position;
            return new Vector3(offset.x / localScale.x, offset.y / localScale.y, offset.z / localScale.z);
        }
    }

    public class Material : Object { }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class MeshRenderer : Component
    {
        public Material[] sharedMaterials { get; set; }
    }

    public class MeshCollider : Component
    {
        public bool convex { get; set; }

        public Mesh sharedMesh { get; set; }
    }

    public class Rigidbody : Component
    {
        public float mass { get; set; }

        public Vector3 centerOfMass { get; set; }

        public Vector3 linearVelocity { get; set; }

        public Vector3 angularVelocity { get; set; }

        public Vector3 GetPointVelocity(Vector3 worldPoint) => linearVelocity;
    }

    public struct ContactPoint
    {
        public Vector3 point { get; set; }
    }

    public class Collision
    {
        public int contactCount => 1;

        public Vector3 relativeVelocity { get; set; }

        public ContactPoint StandInContact { get; set; }

        public ContactPoint GetContact(int index) => StandInContact;
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent, Type requiredComponent2) { }
    }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }
}

// Records a Unity scene for Retake: a log, and a .glb for each mesh. See docs/engines.md.
// Add it to any object. It records until it is destroyed.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Retake
{
    [DefaultExecutionOrder(32000)] // after everything else has moved
    public sealed class RetakeRecorder : MonoBehaviour
    {
        [Tooltip("Empty is every loaded scene")] public Transform scene;
        [Tooltip("Empty is the main camera")] public Camera gameCamera;
        public Transform subject;
        [Tooltip("What the player is locked on to")] public Transform target;
        [Tooltip("Empty is a new one in the persistent data path")] public string folder = "";
        public Shake shake = new Shake();

        static readonly float[] IdentityPose = { 0, 0, 0, 0, 0, 0, 1, 1, 1, 1 };
        readonly Dictionary<int, Track> tracks = new Dictionary<int, Track>();
        readonly Dictionary<string, string> assets = new Dictionary<string, string>();
        readonly HashSet<Transform> teleports = new HashSet<Transform>();
        readonly HashSet<Renderer> lowerLods = new HashSet<Renderer>(); // renderers that are left out
        readonly List<Component> components = new List<Component>();
        Log log;
        Camera recordedCamera, shakenCamera;
        Light sun;
        bool isCut;

        Log Log
        {
            get
            {
                if (string.IsNullOrEmpty(folder))
                    folder = Path.Combine(Application.persistentDataPath, "retake",
                                          DateTime.Now.ToString("yyyyMMdd-HHmmss-fff", CultureInfo.InvariantCulture));
                if (log == null)
                    log = new Log(folder, shake, text => Debug.LogWarning(text));
                return log;
            }
        }

        public void AddTrauma(double amount)
        {
            Log.Trauma(amount);
        }

        /// <summary>A level is held, as a stick is. A delta is summed, as a mouse's motion is.</summary>
        public void AddInput(string input, double value, bool isDelta = false)
        {
            Log.Input(input, value, isDelta);
        }

        public void AddEvent(string what, Transform entity = null, double value = double.NaN)
        {
            Log.Event(what, () => NameOf(entity), value);
        }

        /// <summary>Says that the entity jumps to where the next frame finds it.</summary>
        public void Teleport(Transform entity)
        {
            teleports.Add(entity);
        }

        /// <summary>Says that the camera jumps. A change of camera is a cut without this.</summary>
        public void Cut()
        {
            isCut = true;
        }

        /// <summary>Ends the log. The shake goes on working.</summary>
        public void Stop()
        {
            Log.Dispose();
        }

        void OnDestroy()
        {
            if (log != null)
                Stop();
            if (shakenCamera)
                shakenCamera.ResetWorldToCameraMatrix();
        }

        void LateUpdate()
        {
            Camera view = gameCamera ? gameCamera : Camera.main;
            if (Log.Begin(Time.deltaTime))
            {
                if (Log.IsOpen)
                    Record(view);
                Log.End(EnvironmentKeys);
                teleports.Clear();
            }
            ApplyShake(view);
        }

        // Only the view matrix moves, so the camera's transform never meets the shake.
        void ApplyShake(Camera view)
        {
            if (shakenCamera)
                shakenCamera.ResetWorldToCameraMatrix();
            shakenCamera = Log.Shake.Trauma(Log.Time) > 0 ? view : null;
            if (!shakenCamera)
                return;
            float[] v = Array.ConvertAll(Log.Shaken(ViewOf(view)), part => (float)part);
            // A view matrix looks down -Z.
            view.worldToCameraMatrix = Matrix4x4.TRS(
                new Vector3(v[0], v[1], v[2]), new Quaternion(v[3], v[4], v[5], v[6]), new Vector3(1, 1, -1)).inverse;
        }

        void Record(Camera view)
        {
            if (view)
                Log.WriteCamera(ViewOf(view), isCut || view != recordedCamera);
            recordedCamera = view;
            isCut = false;
            if (scene)
                Visit(scene);
            for (int i = 0; !scene && i < SceneManager.sceneCount; i++)
            {
                if (SceneManager.GetSceneAt(i).isLoaded)
                    Array.ForEach(SceneManager.GetSceneAt(i).GetRootGameObjects(), root => Visit(root.transform));
            }
            Log.WriteFocus(NameOf(subject), NameOf(target));
        }

        Json EnvironmentKeys()
        {
            var header = new Json();
            if (sun)
            {
                Vector3 ahead = sun.transform.forward;
                header["sun"] = new Json {
                    { "direction", new[] { -ahead.x, -ahead.y, -ahead.z } }, { "color", Hex(sun.color) },
                    { "intensity", sun.intensity > 10 ? 1f : sun.intensity } // above that, it is in lux
                };
            }
            if (recordedCamera && recordedCamera.clearFlags == CameraClearFlags.SolidColor)
                header["background"] = Hex(recordedCamera.backgroundColor);
            if (RenderSettings.ambientMode == UnityEngine.Rendering.AmbientMode.Flat)
                header["ambient"] = Hex(RenderSettings.ambientLight);
            return header;
        }

        // ---- Entities

        // What has been destroyed keeps its last name.
        string NameOf(Transform node)
        {
            if (node)
                RecordTransform(node);
            Track track;
            return !ReferenceEquals(node, null) && tracks.TryGetValue(node.GetInstanceID(), out track) ? track.Name : null;
        }

        // Records a transform and its ancestors, once a frame.
        Track RecordTransform(Transform node)
        {
            int id = node.GetInstanceID();
            Track track;
            if (tracks.TryGetValue(id, out track) && track.UpdatedTime == Log.Time)
                return track;
            Track parent = node.parent ? RecordTransform(node.parent) : Log.World;
            track = parent == null ? null : Log.UpdateEntity(
                parent, id, () => new Json { { "entity", node.name } },
                Pose(node.localPosition, node.localRotation, node.localScale), teleports.Contains(node));
            if (track != null)
                tracks[id] = track;
            return track;
        }

        void Visit(Transform node)
        {
            if (!node.gameObject.activeInHierarchy)
                return;
            node.GetComponents(components);
            foreach (LODGroup group in components.OfType<LODGroup>())
            {
                LOD[] levels = group.GetLODs();
                lowerLods.UnionWith(levels.Skip(1).SelectMany(level => level.renderers.Except(levels[0].renderers)));
            }
            if (!recordedCamera || (recordedCamera.cullingMask >> node.gameObject.layer & 1) != 0)
            {
                foreach (Component component in components)
                {
                    if (component is Light)
                        RecordLight((Light)component);
                    else if (component is MeshRenderer || component is SkinnedMeshRenderer)
                        RecordMesh((Renderer)component);
                }
            }
            for (int i = 0; i < node.childCount; i++)
                Visit(node.GetChild(i));
        }

        // Unity's lamps fade over their range, and Retake's by the square of the distance. The two
        // roughly meet at a quarter of the range.
        void RecordLight(Light lamp)
        {
            if (lamp.enabled && lamp.type == LightType.Directional && (!sun || lamp.intensity > sun.intensity))
                sun = lamp;
            bool isLamp = lamp.enabled && (lamp.type == LightType.Point || lamp.type == LightType.Spot);
            Track owner = isLamp && lamp.intensity > 0 ? RecordTransform(lamp.transform) : null;
            if (owner == null)
                return;
            float intensity = Math.Min(lamp.intensity * lamp.range * lamp.range / 16, 1e9f);
            float cone = lamp.type == LightType.Spot ? lamp.spotAngle : 0;
            string look = Log.LookKey(lamp.GetInstanceID(), Channels(lamp.color), intensity, lamp.range, cone);
            Log.UpdateEntity(owner, "light " + look, () => new Json {
                { "entity", owner.Name + "/light" },
                { "light", new Json {
                    { "color", Hex(lamp.color) }, { "range", lamp.range }, { "intensity", intensity }, { "cone", cone } } }
            }, IdentityPose);
        }

        // Records an object's mesh as a child of its entity, so that it can be replaced.
        void RecordMesh(Renderer meshRenderer)
        {
            if (!meshRenderer.enabled || lowerLods.Contains(meshRenderer) ||
                meshRenderer.shadowCastingMode == UnityEngine.Rendering.ShadowCastingMode.ShadowsOnly)
                return;
            var skinned = meshRenderer as SkinnedMeshRenderer;
            MeshFilter filter = skinned ? null : meshRenderer.GetComponent<MeshFilter>();
            Mesh mesh = skinned ? skinned.sharedMesh : filter ? filter.sharedMesh : null;
            Transform[] bones = skinned ? skinned.bones : new Transform[0];
            string model = mesh ? ModelFile(mesh, meshRenderer, bones.Length) : null;
            Track owner = model != null ? RecordTransform(meshRenderer.transform) : null;
            if (owner == null)
                return;
            Track meshTrack = Log.UpdateEntity(
                owner, model, () => new Json { { "entity", owner.Name + "/mesh" }, { "model", model } }, IdentityPose);
            for (int i = 0; i < bones.Length; i++)
            {
                if (bones[i])
                    Log.UpdateEntity(meshTrack, i, () => new Json { { "entity", owner.Name + "/" + bones[i].name }, { "joint", "" + i } },
                              Glb.Mirrored(Pose(meshRenderer.transform.worldToLocalMatrix * bones[i].localToWorldMatrix)));
            }
        }

        // ---- Models

        // The name of its file, or null if there is nothing to show.
        string ModelFile(Mesh mesh, Renderer meshRenderer, int bones)
        {
            Material[] materials = meshRenderer.sharedMaterials;
            string key = mesh.GetInstanceID() + " " + bones + " " + string.Join("/", materials.Select(MaterialKey));
            if (assets.ContainsKey(key))
                return assets[key];
            if (!mesh.isReadable || meshRenderer.isPartOfStaticBatch)
            {
                Log.Warn(meshRenderer.name + " is left out: turn on Read/Write for its mesh, and turn off static batching");
                return assets[key] = null;
            }
            var glb = new Glb {
                positions = mesh.vertices.SelectMany(v => new[] { v.x, v.y, v.z }).ToArray(),
                normals = mesh.normals.SelectMany(v => new[] { v.x, v.y, v.z }).ToArray(),
                uvs = mesh.uv.SelectMany(v => new[] { v.x, v.y }).ToArray()
            };
            BoneWeight[] boneWeights = mesh.boneWeights;
            glb.joints = boneWeights.SelectMany(w => new[] { w.boneIndex0, w.boneIndex1, w.boneIndex2, w.boneIndex3 }).ToArray();
            glb.weights = boneWeights.SelectMany(w => new[] { w.weight0, w.weight1, w.weight2, w.weight3 }).ToArray();
            foreach (Matrix4x4 bind in mesh.bindposes.Where(_ => bones > 0 && boneWeights.Length > 0))
                glb.AddJoint(Enumerable.Range(0, 16).Select(i => bind[i]).ToArray(), Pose(bind.inverse));
            for (int i = 0; i < Math.Min(mesh.subMeshCount, materials.Length); i++)
            {
                if (materials[i] && mesh.GetTopology(i) == MeshTopology.Triangles && mesh.GetIndexCount(i) > 0)
                    glb.surfaces.Add(SurfaceOf(materials[i], mesh.GetTriangles(i)));
            }
            return assets[key] = glb.surfaces.Count > 0 ? Log.Save("glb", glb.Encode()) : null;
        }

        // A key that changes with the material's identity and colours.
        string MaterialKey(Material material)
        {
            if (!material)
                return "";
            int id = material.GetInstanceID();
            return id + " " + Log.LookKey(id, Channels(TintOf(material)), EmissionOf(material));
        }

        // These know the properties of the standard shader and of the universal pipeline's.
        static Color TintOf(Material material)
        {
            string tint = new[] { "_BaseColor", "_Color" }.FirstOrDefault(key => material.HasProperty(key));
            return tint != null ? material.GetColor(tint) : Color.white;
        }

        static float[] EmissionOf(Material material)
        {
            bool isEmissive = material.IsKeywordEnabled("_EMISSION") && !material.GetTexture("_EmissionMap");
            return isEmissive ? Linear(material.GetColor("_EmissionColor")).Take(3).ToArray() : new float[3];
        }

        Surface SurfaceOf(Material material, int[] indices)
        {
            Func<string, float, float> number = (key, fallback) => material.HasProperty(key) ? material.GetFloat(key) : fallback;
            var surface = new Surface {
                indices = indices,
                color = Linear(TintOf(material)),
                emission = EmissionOf(material),
                metallic = number("_Metallic", 0),
                roughness = 1 - number("_Smoothness", number("_Glossiness", 0)),
                cutoff = material.IsKeywordEnabled("_ALPHATEST_ON") ? number("_Cutoff", 0.5f) : 0,
                blended = material.renderQueue > 2500,
                twoSided = number("_Cull", 2) == 0,
                unlit = material.shader.name.Contains("Unlit")
            };
            string map = new[] { "_BaseMap", "_MainTex" }.FirstOrDefault(key => material.HasProperty(key));
            Texture texture = map != null ? material.GetTexture(map) : null;
            if (texture)
            {
                Vector2 scale = material.GetTextureScale(map), offset = material.GetTextureOffset(map);
                surface.imageFile = ImageFile(texture);
                surface.tiling = new[] { scale.x, scale.y, offset.x, offset.y };
                surface.pixelated = texture.filterMode == FilterMode.Point;
                surface.clamped = texture.wrapMode == TextureWrapMode.Clamp;
            }
            return surface;
        }

        // A copy through the GPU works for compressed and unreadable textures too.
        string ImageFile(Texture texture)
        {
            string key = "picture " + texture.GetInstanceID();
            if (assets.ContainsKey(key))
                return assets[key];
            RenderTexture active = RenderTexture.active;
            RenderTexture temporary = RenderTexture.GetTemporary(texture.width, texture.height);
            var copy = new Texture2D(texture.width, texture.height, TextureFormat.RGBA32, false);
            Graphics.Blit(texture, temporary);
            RenderTexture.active = temporary;
            copy.ReadPixels(new Rect(0, 0, texture.width, texture.height), 0, 0);
            RenderTexture.active = active;
            RenderTexture.ReleaseTemporary(temporary);
            assets[key] = Log.Save("png", copy.EncodeToPNG());
            Destroy(copy);
            return assets[key];
        }

        static float[] ViewOf(Camera view)
        {
            Vector3 p = view.transform.position;
            Quaternion q = view.transform.rotation;
            return new[] { p.x, p.y, p.z, q.x, q.y, q.z, q.w, view.fieldOfView, view.orthographic ? 2 * view.orthographicSize : 0 };
        }

        static float[] Pose(Vector3 p, Quaternion q, Vector3 s)
        {
            return new[] { p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z };
        }

        static float[] Pose(Matrix4x4 m)
        {
            var place = new Vector3(m[12], m[13], m[14]);
            return m.determinant == 0 ? Pose(place, Quaternion.identity, new Vector3()) : Pose(place, m.rotation, m.lossyScale);
        }

        static float[] Channels(Color color)
        {
            return new[] { color.r, color.g, color.b, color.a };
        }

        static float[] Linear(Color color)
        {
            return new[] { color.linear.r, color.linear.g, color.linear.b, color.a };
        }

        static string Hex(Color color)
        {
            return "#" + ColorUtility.ToHtmlStringRGB(color);
        }
    }
}

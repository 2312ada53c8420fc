// Writes a mesh that is in Unity's axes as a .glb, which has the other hand. Needs no engine.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Retake
{
    /// <summary>Triangles that share a material. Colours are linear.</summary>
    public sealed class Surface
    {
        public int[] indices; // fronts wind clockwise
        public float[] color = { 1, 1, 1, 1 }, emission = { 0, 0, 0 };
        public float metallic, roughness = 1, cutoff;
        public bool blended, twoSided, unlit, pixelated, clamped;
        public string imageFile; // a file beside the model, or null
        public float[] tiling = { 1, 1, 0, 0 }; // the texture's scale, then its offset
    }

    /// <summary>Arrays are flat, and empty where the mesh has none.</summary>
    public sealed class Glb
    {
        public float[] positions, normals = { }, uvs = { }, weights = { };
        public int[] joints = { }; // four for each vertex
        public readonly List<Surface> surfaces = new List<Surface>();

        // glTF's enum values
        const int Float = 5126, Uint = 5125, Ushort = 5123, Nearest = 9728, Linear = 9729, Clamp = 33071, Repeat = 10497;

        readonly Json json = new Json();
        readonly MemoryStream data = new MemoryStream();
        readonly List<float> binds = new List<float>();
        readonly List<Json> nodes = new List<Json> { new Json { { "mesh", 0 } } };

        /// <summary>A joint's position, rotation and scale, as a model has them.</summary>
        public static float[] Mirrored(float[] p)
        {
            return new[] { -p[0], p[1], p[2], p[3], -p[4], -p[5], p[6], p[7], p[8], p[9] };
        }

        /// <summary>Every joint is a root, named by its number. `bind` is a matrix, by columns.</summary>
        public void AddJoint(float[] bind, float[] rest)
        {
            // Mirroring on both sides negates the first row and the first column.
            binds.AddRange(bind.Select((value, i) => (i % 4 == 0) != (i < 4) ? -value : value));
            rest = Mirrored(rest);
            nodes.Add(new Json {
                { "name", "" + (nodes.Count - 1) }, { "translation", rest.Take(3) },
                { "rotation", rest.Skip(3).Take(4) }, { "scale", rest.Skip(7) }
            });
        }

        /// <summary>Gives the file. Call it once.</summary>
        public byte[] Encode()
        {
            float[] points = Mirror(positions);
            var shared = new Json { { "POSITION", Floats(points, 3) } };
            var axes = Enumerable.Range(0, 3).Select(axis => points.Where((_, i) => i % 3 == axis));
            Json bounds = ((List<Json>)json["accessors"])[0];
            bounds["min"] = axes.Select(Enumerable.Min);
            bounds["max"] = axes.Select(Enumerable.Max);
            if (normals.Length > 0)
                shared["NORMAL"] = Floats(Mirror(normals), 3);
            if (binds.Count > 0)
            {
                shared["JOINTS_0"] = Accessor(joints.Select(j => (ushort)j).ToArray(), 4, Ushort);
                shared["WEIGHTS_0"] = Floats(weights, 4);
                nodes[0]["skin"] = Add("skins", new Json {
                    { "joints", Enumerable.Range(1, nodes.Count - 1) }, { "inverseBindMatrices", Floats(binds, 16) }
                });
            }
            Add("meshes", new Json { { "primitives", surfaces.Select(s => Primitive(s, shared)).ToList() } });
            Add("scenes", new Json { { "nodes", Enumerable.Range(0, nodes.Count) } });
            Add("buffers", new Json { { "byteLength", data.Length } });
            json["nodes"] = nodes;
            json["asset"] = new Json { { "version", "2.0" } };
            json["extensionsUsed"] = new[] { "KHR_materials_unlit", "KHR_materials_emissive_strength" };
            string text = json.ToString();
            text = text.PadRight(text.Length + 3 & ~3);
            var file = new MemoryStream();
            var writer = new BinaryWriter(file);
            foreach (int word in new[] { 0x46546c67, 2, 28 + text.Length + (int)data.Length, text.Length, 0x4e4f534a })
                writer.Write(word);
            writer.Write(Encoding.ASCII.GetBytes(text));
            writer.Write((int)data.Length);
            writer.Write(0x004e4942);
            data.WriteTo(file);
            return file.ToArray();
        }

        static float[] Mirror(float[] vectors)
        {
            return vectors.Select((value, i) => !Json.FitsLog(value) ? 0 : i % 3 == 0 ? -value : value).ToArray();
        }

        Json Primitive(Surface surface, Json shared)
        {
            var attributes = new Json();
            foreach (var pair in shared)
                attributes[pair.Key] = pair.Value;
            // Unity's UVs start at the bottom, and glTF's at the top.
            float[] t = surface.tiling;
            if (surface.imageFile != null && uvs.Length > 0)
                attributes["TEXCOORD_0"] =
                    Floats(uvs.Select((uv, i) => i % 2 == 0 ? uv * t[0] + t[2] : 1 - (uv * t[1] + t[3])), 2);
            return new Json {
                { "attributes", attributes }, { "material", Material(surface) },
                { "indices", Accessor(Enumerable.Reverse(surface.indices).ToArray(), 1, Uint) }
            };
        }

        int Material(Surface s)
        {
            var metallicRoughness = new Json {
                { "baseColorFactor", s.color }, { "metallicFactor", s.metallic }, { "roughnessFactor", s.roughness }
            };
            if (s.imageFile != null)
            {
                int wrap = s.clamped ? Clamp : Repeat;
                var sampler = new Json { { "magFilter", s.pixelated ? Nearest : Linear }, { "wrapS", wrap }, { "wrapT", wrap } };
                var texture = new Json {
                    { "source", Add("images", new Json { { "uri", s.imageFile } }) }, { "sampler", Add("samplers", sampler) }
                };
                metallicRoughness["baseColorTexture"] = new Json { { "index", Add("textures", texture) } };
            }
            float strength = Math.Max(1, s.emission.Max());
            var extensions = new Json { { "KHR_materials_emissive_strength", new Json { { "emissiveStrength", strength } } } };
            if (s.unlit)
                extensions["KHR_materials_unlit"] = new Json();
            var material = new Json {
                { "pbrMetallicRoughness", metallicRoughness }, { "emissiveFactor", s.emission.Select(part => part / strength) },
                { "alphaMode", s.cutoff > 0 ? "MASK" : s.blended ? "BLEND" : "OPAQUE" },
                { "doubleSided", s.twoSided }, { "extensions", extensions }
            };
            if (s.cutoff > 0)
                material["alphaCutoff"] = s.cutoff;
            return Add("materials", material);
        }

        int Add(string list, Json item)
        {
            if (!json.ContainsKey(list))
                json[list] = new List<Json>();
            var items = (List<Json>)json[list];
            items.Add(item);
            return items.Count - 1;
        }

        int Floats(IEnumerable<float> values, int width)
        {
            return Accessor(values.Select(value => Json.FitsLog(value) ? value : 0).ToArray(), width, Float);
        }

        int Accessor(Array values, int width, int type)
        {
            var bytes = new byte[Buffer.ByteLength(values)];
            Buffer.BlockCopy(values, 0, bytes, 0, bytes.Length);
            var view = new Json { { "buffer", 0 }, { "byteOffset", data.Length }, { "byteLength", bytes.Length } };
            data.Write(bytes, 0, bytes.Length);
            return Add("accessors", new Json {
                { "bufferView", Add("bufferViews", view) }, { "componentType", type }, { "count", values.Length / width },
                { "type", width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width }
            });
        }
    }
}

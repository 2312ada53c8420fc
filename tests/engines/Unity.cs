// Plays the scene that test_engines.c describes, through the part of Unity's recorder that needs no
// engine. The numbers are Unity's: left-handed, with cameras that look along +Z.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Retake;

static class Game
{
    static readonly float[] NoRotation = { 0, 0, 0, 1 };
    static readonly float[] Orange = { 1, 0.2158605f, 0.0144438f, 1 }, Blue = { 0.0144438f, 0.2158605f, 1, 1 };
    static readonly Dictionary<string, string> Models = new Dictionary<string, string>();
    static Log log;

    static string EnvironmentValue(string name)
    {
        return Environment.GetEnvironmentVariable(name);
    }

    // As Quaternion.Euler: about z, then x, then y.
    static float[] Euler(double x, double y, double z)
    {
        double half = Math.PI / 360;
        double sx = Math.Sin(x * half), sy = Math.Sin(y * half), sz = Math.Sin(z * half);
        double cx = Math.Cos(x * half), cy = Math.Cos(y * half), cz = Math.Cos(z * half);
        return new[] {
            cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz, cy * cx * cz + sy * sx * sz
        }.Select(part => (float)part).ToArray();
    }

    static float[] Pose(float x, float y, float z, float[] rotation = null, float sx = 1, float sy = 1, float sz = 1)
    {
        return new[] { x, y, z }.Concat(rotation ?? NoRotation).Concat(new[] { sx, sy, sz }).ToArray();
    }

    // Fronts wind clockwise. These are seen from +Z, where +X is to the left.
    static Glb Triangle(Surface surface)
    {
        surface.indices = new[] { 0, 1, 2 };
        return new Glb {
            positions = new float[] { 0, 0, 0, 0, 4, 0, -4, 0, 0 },
            normals = new[] { -0.6f, 0, 0.8f, -0.6f, 0, 0.8f, -0.6f, 0, 0.8f }, surfaces = { surface }
        };
    }

    static string Square(float r, Surface surface)
    {
        surface.indices = new[] { 0, 1, 2, 0, 2, 3 };
        return log.Save("glb", new Glb {
            positions = new[] { r, -r, 0, r, r, 0, -r, r, 0, -r, -r, 0 },
            uvs = new float[] { 0, 0, 0, 1, 1, 1, 1, 0 }, surfaces = { surface }
        }.Encode());
    }

    static Track AddModel(string name, string model, float[] pose, object key = null, bool isTeleport = false)
    {
        return log.UpdateEntity(log.World, key ?? name, () => new Json { { "entity", name }, { "model", model } }, pose, isTeleport);
    }

    // Gives what places the level, once a frame.
    static Action Level(string sail)
    {
        string imageFile = log.Save("png", File.ReadAllBytes("poster.png"));
        string poster = Square(2, new Surface { imageFile = imageFile, unlit = true, pixelated = true });
        string tile = Square(1, new Surface { color = Blue, unlit = true });
        string matte = log.Save("glb", Triangle(new Surface()).Encode());
        Glb figure = Triangle(new Surface { color = Orange, unlit = true });
        figure.joints = new int[12];
        figure.weights = new float[] { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 };
        figure.AddJoint(new float[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1 }, Pose(-1, 0, 0));
        string skinned = log.Save("glb", figure.Encode());
        return () =>
        {
            AddModel("poster", poster, Pose(10, 5, 0));
            AddModel("sail", sail, Pose(4, 3, 0), key: 1);
            AddModel("sail", sail, Pose(-6, 3, 0, Euler(0, 180, 0)), key: 2);
            AddModel("sail", sail, Pose(-12, 3, 0, sx: -1), key: 3);
            AddModel("lit", matte, Pose(9, -7, 0));
            AddModel("shaded", matte, Pose(10, -7, 0, sx: -1));
            AddModel("tile", tile, Pose(-9, -5, 0), key: 4);
            AddModel("tile", tile, Pose(-13, -5, 0), key: 5);
            log.UpdateEntity(AddModel("skinned", skinned, Pose(-2, -8, 0)), 0, () => new Json { { "entity", "bone" }, { "joint", "0" } },
                      Glb.Mirrored(Pose(-1, 2, 0, Euler(0, 0, -90))));
            log.UpdateEntity(log.World, "lamp", () => new Json { { "entity", "lamp" }, { "light", new Json { { "cone", 60 } } } },
                      Pose(-3, 30, 0, Euler(0, -90, 0)));
        };
    }

    static void Play(int tick, string sail)
    {
        float t = tick / 64f, c = Math.Min(t, 1.5f);
        bool sendsBadValues = EnvironmentValue("BAD_VALUES") != null && tick > 64;
        log.Input("stick", tick < 64 ? 0.25 : -0.5, false);
        log.Input("mouse", 1.5, true);
        foreach (double amount in tick == 64 ? new[] { 0.6 } : tick == 100 ? new[] { 0.1, 0.2 } : new double[0])
            log.Trauma(amount);
        if (sendsBadValues)
        {
            log.Trauma(-1);
            log.Input("stick", double.NaN, false);
        }
        log.Begin(1 / 64.0);
        Track hero = AddModel("Zoë's 勇者\\", sail, Pose(-1 - 2 * t, 0.5f * t * t - 1, -t, Euler(25 * t, -40 * t, 15 * t)));
        Track hand = log.UpdateEntity(hero, "hand", () => new Json { { "entity", "hand" } },
                               Pose(-0.7f, 0.2f, 0.4f, Euler(50 * t, 0, -20 * t), 1, 2, 3));
        if (tick >= 16 && tick < 96)
            AddModel("bolt", sail, Pose(tick < 48 ? 0 : tick < 80 ? -5 : -6, sendsBadValues ? float.NaN : 20, 0), isTeleport: tick == 48);
        if (tick == 64)
            log.Event("say \"hi\"\n\t😀", () => hero.Name, 2.5);
        float[] view = Pose(c, 0.5f * c, 10 + c, Euler(5 * c, 180 - 10 * c, 3 * c), 83.974425f, 0).Take(9).ToArray();
        log.WriteCamera(view, tick == 32);
        log.WriteFocus(hero.Name, tick >= 64 ? hand.Name : null);
        if (tick == 80)
            Print("seen", log.Shaken(view));
    }

    static void AddLight(string name, int ownerId, float[] color, float intensity)
    {
        string hex = "#" + string.Concat(color.Select(part => ((int)(part * 255)).ToString("x2")));
        log.UpdateEntity(log.World, name + log.LookKey(ownerId, color, intensity), () => new Json {
            { "entity", name + "/light" }, { "light", new Json { { "color", hex }, { "intensity", intensity } } }
        }, Pose(0, 40, 0));
    }

    static void Change(int tick)
    {
        float fade = Math.Min(Math.Max(tick - 32, 0) / 48f, 1);
        bool isRed = tick < 16 || tick >= 96;
        AddLight("flash", 1, new float[] { 1, 1, 1 }, tick < 16 ? 0 : 5 * (isRed ? 1 : 1 - fade));
        AddLight("disco", 2, new[] { (tick % 16 + 0.5f) / 16, (tick / 16 + 0.5f) / 16, 1 }, 1);
        float[] color = isRed ? new float[] { 1, 0, 0, 1 } : new[] { 0, 1 - fade, fade, 1 };
        string look = log.LookKey(3, color);
        float[] linear = Array.ConvertAll(color, c => (float)(c < 0.04045 ? c / 12.92 : Math.Pow((c + 0.055) / 1.055, 2.4)));
        if (!Models.ContainsKey(look))
            Models[look] = log.Save("glb", Triangle(new Surface { color = linear }).Encode());
        AddModel("chameleon/mesh", Models[look], Pose(0, 40, 0), Models[look]);
    }

    static void Print(string label, params double[] numbers)
    {
        Console.WriteLine(label + string.Concat(numbers.Select(n => " " + n.ToString("G17", CultureInfo.InvariantCulture))));
    }

    static void Main()
    {
        double[] offset = { 0.1, 0.2, 0.3 };
        log = new Log(EnvironmentValue("FOLDER"), new Shake {
            seed = 7, maxOffset = offset, noise = (Noise)Enum.Parse(typeof(Noise), EnvironmentValue("NOISE"), true),
            exponent = double.Parse(EnvironmentValue("EXPONENT"), CultureInfo.InvariantCulture)
        }, Console.Error.WriteLine);
        string sail = log.Save("glb", Triangle(new Surface { color = Orange, unlit = true }).Encode());
        Action placeLevel = Level(sail);
        for (int tick = 0; tick <= 128; tick++)
        {
            Play(tick, sail);
            placeLevel();
            var environmentKeys = new Json { { "background", "#102030" } };
            if (EnvironmentValue("CHANGING") != null)
                Change(tick);
            if (EnvironmentValue("CHANGING") == null || tick >= 8)
                environmentKeys["sun"] = new Json { { "direction", new[] { -1, 0, 0.5 } } };
            log.End(() => environmentKeys);
        }
        log.Trauma(0.5);
        log.Dispose();

        var shake = new Shake { seed = 7, maxOffset = offset };
        shake.Hit(1, 0.6);
        Print("vectors", new[] {
            Shake.Uniform(0, 0), Shake.Uniform(7, 1), Shake.Uniform(7, -1), Shake.Uniform(4294967295, 123456789),
            Shake.Gradient(7, 0.5), Shake.Gradient(7, -2.25), Shake.Sine(1), Shake.Sine(100, 1)
        }.Concat(shake.Apply(1.25, new double[] { 0, 0, 0, 0, 0, 0, 1 })).ToArray());
        Console.WriteLine("a half is " + 0.5);
    }
}

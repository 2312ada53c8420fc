// Writes Retake's log, in Unity's axes. Needs no engine.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Retake
{
    /// <summary>An entity of the log.</summary>
    public sealed class Track
    {
        public string Name { get; internal set; }
        public double UpdatedTime { get; internal set; } = -1;
        internal double writtenTime = -1;
        internal float[] pose; // null while it is gone
        internal readonly Dictionary<object, Track> children = new Dictionary<object, Track>();
    }

    /// <summary>A frame is Begin, then UpdateEntity for all that exists, WriteCamera and WriteFocus, then End.</summary>
    public sealed class Log : IDisposable
    {
        public readonly Track World = new Track();
        public readonly Shake Shake;
        /// <summary>The time of the latest frame. The first is at 0.</summary>
        public double Time { get; private set; } = -1;
        public bool IsOpen { get { return file != null; } }

        const string LogName = "replay.jsonl";
        static readonly Regex RecordedFile = new Regex(@"^(replay\.jsonl|(0|[1-9][0-9]*)\.(glb|png))$");
        const int MaxLooks = 100; // of one lamp or material
        readonly string folder;
        readonly Action<string> listener;
        readonly HashSet<string> warnings = new HashSet<string>();
        readonly List<Json> lines = new List<Json>();
        readonly List<Action> deferredCalls = new List<Action>(); // wait for the next frame's time and names
        readonly Dictionary<string, int> nameCounts = new Dictionary<string, int>();
        readonly Dictionary<string, double> lastInputs = new Dictionary<string, double>();
        readonly Dictionary<int, List<string>> looks = new Dictionary<int, List<string>>(); // keys by owner; the current one is last
        Json header;
        List<Track> updatedTracks = new List<Track>(), previousTracks = new List<Track>();
        FileStream file;
        double previousTime = -1, cameraWrittenTime = -1;
        double pendingTrauma;
        float[] lastCamera;
        string subject, target;
        int assets;

        /// <summary>`listener` hears each warning once. Trouble with the disk ends the log, and throws nothing.</summary>
        public Log(string folder, Shake shake, Action<string> listener)
        {
            this.folder = folder;
            this.listener = listener;
            string settingsError = shake.SettingsError();
            if (settingsError != null)
                Warn(settingsError + "; the default shake is used");
            Shake = settingsError == null ? shake : new Shake();
            Write(LogName, path =>
            {
                Directory.CreateDirectory(folder);
                BackUpRecording();
                // With no buffer, a crash loses nothing, and closing cannot fail.
                file = new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read, 1);
            });
        }

        /// <summary>A game must not stop for its recorder, nor have its console flooded.</summary>
        public void Warn(string text)
        {
            if (warnings.Add(text))
                listener("Retake: " + text);
        }

        /// <summary>Starts a frame, that many seconds on. Returns false for a pause.</summary>
        public bool Begin(double seconds)
        {
            double next = Time < 0 ? 0 : Time + seconds;
            if (!CheckNumber("a frame's seconds", seconds, true) || next == Time)
                return false;
            previousTime = Time;
            Time = next;
            var spare = previousTracks;
            previousTracks = updatedTracks;
            updatedTracks = spare;
            updatedTracks.Clear();
            if (pendingTrauma > 0)
            {
                Shake.Hit(Time, pendingTrauma);
                lines.Add(new Json { { "t", Time }, { "trauma", pendingTrauma } });
            }
            pendingTrauma = 0;
            return true;
        }

        /// <summary>`environmentKeys` gives the header's sun, sky and so on. Only the first frame's counts.</summary>
        public void End(Func<Json> environmentKeys)
        {
            RunDeferredCalls();
            foreach (Track track in previousTracks.Where(t => t.UpdatedTime < Time))
            {
                lines.Add(new Json { { "t", Time }, { "entity", track.Name }, { "gone", true } });
                track.pose = null;
            }
            if (previousTime < 0)
                lines.Insert(0, Header(environmentKeys()));
            foreach (string key in environmentKeys().Keys.Where(key => IsOpen && !header.ContainsKey(key)))
                Warn("\"" + key + "\" came after the first frame, and is left out: start recording once the scene has loaded");
            Flush();
        }

        /// <summary>Ends the log. The shake goes on working.</summary>
        public void Dispose()
        {
            if (file == null)
                return;
            if (Time >= 0)
            {
                RunDeferredCalls();
                if (lastCamera != null)
                    lines.Add(new Json { { "t", Time }, { "camera", "game" } });
                Flush();
            }
            Close();
        }

        /// <summary>
        /// Declares an entity if `key` is new to its parent, and writes what has changed. A pose is
        /// position, rotation and scale, in ten numbers. A NaN hides the entity, and gives null.
        /// </summary>
        public Track UpdateEntity(Track parent, object key, Func<Json> declare, float[] pose, bool isTeleport = false)
        {
            if (!Array.TrueForAll(pose, part => Json.FitsLog(part)))
            {
                Warn("the pose of \"" + declare()["entity"] + "\" is not finite, so it is hidden");
                return null;
            }
            Track track;
            if (!parent.children.TryGetValue(key, out track))
            {
                Json declaration = declare();
                track = parent.children[key] = new Track { Name = UniqueName((string)declaration["entity"]) };
                declaration["entity"] = track.Name;
                declaration["parent"] = parent.Name;
                lines.Add(declaration);
            }
            if (Differ(pose, track.pose, 0, 10))
                Sample(track, pose, isTeleport);
            track.UpdatedTime = Time;
            updatedTracks.Add(track);
            return track;
        }

        /// <summary>
        /// A look is one set of colours and intensities. A log cannot change those, so each look needs its own
        /// entity. This gives a key for the look, quantized so that a fade has few looks:
        /// `fractions` in sixteenths, with 0 and 1 apart so that a fade ends exactly, and `magnitudes` in quarter stops.
        /// </summary>
        public string LookKey(int ownerId, float[] fractions, params float[] magnitudes)
        {
            string key = string.Join(" ", fractions.Select(fraction => fraction > 0.001 ? (int)(Math.Min(fraction + 0.001, 1) * 16) : -1)
                .Concat(magnitudes.Select(amount => amount > 0.001 ? (int)Math.Round(4 * Math.Log(amount, 2)) : -99)));
            List<string> keys;
            if (!looks.TryGetValue(ownerId, out keys))
                keys = looks[ownerId] = new List<string>();
            if (keys.Remove(key) || keys.Count < MaxLooks)
                keys.Add(key);
            else
                Warn("a lamp or colour has had " + MaxLooks + " looks, and its new ones are left out");
            return keys.Last();
        }

        /// <summary>Position, rotation, vertical field of view, and orthographic height or 0.</summary>
        public void WriteCamera(float[] view, bool isCut)
        {
            bool isShaking = Shake.Trauma(Time) > 0;
            if (!Array.TrueForAll(view, part => Json.FitsLog(part)) || !(isCut || isShaking || Differ(view, lastCamera, 0, 9)))
                return;
            if (lastCamera != null && cameraWrittenTime < previousTime)
                lines.Add(new Json { { "t", previousTime }, { "camera", "game" } });
            lines.Add(CameraLine(NormalizedPose(view), view));
            if (isCut && lastCamera != null)
                lines.Last()["teleport"] = true;
            if (isShaking) // what the player saw, for `retake verify` to compare with
            {
                lines.Add(CameraLine(Shaken(view), view));
                lines.Last()["shaken"] = true;
            }
            lastCamera = view;
            cameraWrittenTime = Time;
        }

        /// <summary>The position and rotation that the picture is taken from, as of the latest frame.</summary>
        public double[] Shaken(float[] view)
        {
            return Shake.ApplyInUnity(Time, NormalizedPose(view));
        }

        /// <summary>Entities' names, or null.</summary>
        public void WriteFocus(string newSubject, string newTarget)
        {
            if (newSubject == subject && newTarget == target)
                return;
            subject = newSubject;
            target = newTarget;
            lines.Add(new Json { { "t", Time }, { "camera", "game" }, { "subject", subject }, { "target", target } });
        }

        public void Trauma(double amount)
        {
            if (CheckNumber("trauma", amount, true))
                pendingTrauma = Math.Min(pendingTrauma + amount, 1);
        }

        public void Input(string name, double value, bool isDelta)
        {
            double last;
            name = Json.SanitizeName(name);
            bool isDeclared = lastInputs.TryGetValue(name, out last);
            if (!CheckNumber("the input \"" + name + "\"", value, false) || (isDelta ? value == 0 : isDeclared && value == last))
                return;
            if (!isDeclared)
                lines.Add(new Json { { "input", name }, { "kind", isDelta ? "delta" : "level" } });
            lastInputs[name] = value;
            deferredCalls.Add(() => lines.Add(new Json { { "t", Time }, { "input", name }, { "value", value } }));
        }

        /// <summary>`entity` is asked at the end of the frame, when what spawned has a name.</summary>
        public void Event(string name, Func<string> entity, double value)
        {
            deferredCalls.Add(() =>
            {
                var line = new Json { { "t", Time }, { "event", Json.SanitizeName(name) }, { "entity", entity() } };
                if (Json.FitsLog(value))
                    line["value"] = value;
                lines.Add(line);
            });
        }

        /// <summary>Writes a file beside the log, and gives its name.</summary>
        public string Save(string suffix, byte[] content)
        {
            string name = assets++ + "." + suffix;
            if (file != null)
                Write(name, path => File.WriteAllBytes(path, content));
            return name;
        }

        // A rotation in floats is not always near enough to unit length for Retake to leave it be.
        static double[] NormalizedPose(float[] view)
        {
            double length = Math.Sqrt(view.Skip(3).Take(4).Sum(part => (double)part * part));
            return view.Take(7).Select((part, i) => i < 3 ? part : part / length).ToArray();
        }

        Json CameraLine(double[] pose, float[] view)
        {
            return new Json {
                { "t", Time }, { "camera", "game" }, { "pos", pose.Take(3) }, { "rot", pose.Skip(3) },
                { "fov", Math.Min(Math.Max(view[7], 0.011f), 179f) }, { "ortho_height", Math.Abs(view[8]) }
            };
        }

        void Sample(Track track, float[] pose, bool isTeleport)
        {
            float[] last = track.pose;
            // Repeat the old pose, or playback would interpolate through the time at rest.
            if (last != null && track.writtenTime < previousTime)
                lines.Add(new Json { { "t", previousTime }, { "entity", track.Name } });
            var line = new Json { { "t", Time }, { "entity", track.Name } };
            if (Differ(pose, last, 0, 3))
                line["pos"] = pose.Take(3);
            if (Differ(pose, last, 3, 7))
                line["rot"] = pose.Skip(3).Take(4);
            if (Differ(pose, last, 7, 10))
                line["scale"] = pose.Skip(7);
            if (last != null && (isTeleport || IsMirrored(pose) != IsMirrored(last)))
                line["teleport"] = true;
            lines.Add(line);
            track.pose = pose;
            track.writtenTime = Time;
        }

        static bool IsMirrored(float[] pose)
        {
            return pose[7] * pose[8] * pose[9] < 0;
        }

        static bool Differ(float[] now, float[] last, int from, int to)
        {
            for (int i = from; i < to; i++)
            {
                if (last == null || now[i] != last[i])
                    return true;
            }
            return false;
        }

        string UniqueName(string baseName)
        {
            baseName = Json.SanitizeName(baseName);
            string name = baseName;
            while (nameCounts.ContainsKey(name))
                name = baseName + "~" + ++nameCounts[baseName];
            nameCounts[name] = 1;
            return name;
        }

        Json Header(Json environmentKeys)
        {
            header = environmentKeys;
            header["retake_log"] = 1;
            header["axes"] = "unity";
            header["stage"] = false;
            header["seed"] = Shake.seed;
            header["tick_rate"] = Shake.tickRate;
            header["shake"] = new Json {
                { "decay", Shake.decay }, { "exponent", Shake.exponent }, { "frequency", Shake.frequency },
                { "noise", Shake.noise.ToString().ToLowerInvariant() },
                { "max_angle", Shake.maxAngle }, { "max_offset", Shake.maxOffset }
            };
            if (subject != null)
                header["subject"] = subject;
            return header;
        }

        void RunDeferredCalls()
        {
            deferredCalls.ForEach(call => call());
            deferredCalls.Clear();
        }

        void Flush()
        {
            if (file != null)
            {
                byte[] text = Encoding.UTF8.GetBytes(string.Concat(lines.Select(line => line + "\n")));
                Write(LogName, _ => file.Write(text, 0, text.Length));
            }
            lines.Clear();
        }

        bool CheckNumber(string what, double value, bool fromZero)
        {
            if (Json.FitsLog(value) && !(fromZero && value < 0))
                return true;
            Warn(what + " must be a finite number" + (fromZero ? " from 0 up" : "") + ", and is left out");
            return false;
        }

        // Moves a recording that is in the folder into a new one below it.
        void BackUpRecording()
        {
            string[] files = Array.FindAll(Directory.GetFiles(folder), path => RecordedFile.IsMatch(Path.GetFileName(path)));
            if (files.Length == 0)
                return;
            string earlier;
            int number = 1;
            do
                earlier = Path.Combine(folder, "earlier-" + number++);
            while (Directory.Exists(earlier) || File.Exists(earlier));
            Directory.CreateDirectory(earlier);
            foreach (string path in files)
                File.Move(path, Path.Combine(earlier, Path.GetFileName(path)));
        }

        void Write(string name, Action<string> toPath)
        {
            try
            {
                toPath(Path.Combine(folder, name));
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException || error is ArgumentException)
            {
                Warn("cannot write " + folder + "/" + name + ", so recording stops: " + error.Message);
                Close();
            }
        }

        void Close()
        {
            if (file != null)
                file.Dispose();
            file = null;
        }
    }
}

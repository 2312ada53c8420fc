// The shake, as docs/shake.md defines it. The order of every operation matters. Needs no engine.
using System;

namespace Retake
{
    public enum Noise { Perlin, Random, Sign }

    [Serializable]
    public sealed class Shake
    {
        public uint seed;
        public double decay = 1, exponent = 2, frequency = 15, tickRate = 60;
        public Noise noise;
        public double[] maxAngle = { 3, 3, 5 }; // yaw, pitch and roll, in degrees
        public double[] maxOffset = { 0, 0, 0 }; // metres, along the camera's own axes

        const double Ln2 = 0.6931471805599453;
        static readonly double[] Phases = { 0.125, 0.4375, 0.75, 0.3125, 0.625, 0.9375 };
        double hitTime, level;

        /// <summary>What is wrong with the settings, by the log's limits, or null.</summary>
        public string SettingsError()
        {
            if (maxAngle == null || maxAngle.Length != 3 || maxOffset == null || maxOffset.Length != 3)
                return "the shake's maxAngle and maxOffset must each be three numbers";
            return RangeError("decay", 0, 1000, decay) ?? RangeError("exponent", 0.1, 16, exponent) ??
                   RangeError("frequency", 0, 1000, frequency) ?? RangeError("tickRate", 0.001, 1e6, tickRate) ??
                   RangeError("maxAngle", 0, 180, maxAngle) ?? RangeError("maxOffset", 0, 1e15, maxOffset);
        }

        public double Trauma(double time)
        {
            return level > 0 ? Clamp(level - decay * (time - hitTime), 0, 1) : 0;
        }

        public void Hit(double time, double amount)
        {
            level = Clamp(Trauma(time) + amount, 0, 1);
            hitTime = time;
        }

        /// <summary>Shakes a position and rotation, seven numbers in glTF's axes.</summary>
        public double[] Apply(double time, double[] view)
        {
            if (Trauma(time) <= 0)
                return view;
            double strength = Power(Trauma(time));
            var c = new double[6];
            for (uint i = 0; i < 6; i++)
                c[i] = (i < 3 ? maxAngle[i] : maxOffset[i - 3]) * strength * Channel(i, time);
            double[] q = { view[3], view[4], view[5], view[6] };
            double[] s = Cross(q, new[] { c[3], c[4], c[5] }, 2), secondCross = Cross(q, s, 1);
            double[] yaw = { 0, Sine(c[0] / 2), 0, Sine(c[0] / 2, 1) };
            double[] pitch = { Sine(c[1] / 2), 0, 0, Sine(c[1] / 2, 1) };
            double[] roll = { 0, 0, Sine(c[2] / 2), Sine(c[2] / 2, 1) };
            var shaken = new double[7];
            for (int i = 0; i < 3; i++)
                shaken[i] = view[i] + (c[3 + i] + s[i] * q[3] + secondCross[i]);
            Multiply(q, Multiply(Multiply(yaw, pitch), roll)).CopyTo(shaken, 3);
            return shaken;
        }

        /// <summary>The same in Unity's axes, where a camera looks along +Z.</summary>
        public double[] ApplyInUnity(double time, double[] view)
        {
            return FlipHandedness(Apply(time, FlipHandedness(view)));
        }

        public static double Uniform(uint seed, long n)
        {
            uint bits = unchecked(Scramble(Scramble(seed + 0x9e3779b9) ^ Scramble((uint)n)));
            return (bits + 0.5) / 2147483648.0 - 1;
        }

        public static double Gradient(uint seed, double x)
        {
            double n = Math.Floor(x), u = x - n;
            double left = Uniform(seed, (long)n) * u, right = Uniform(seed, (long)n + 1) * (u - 1);
            double fade = u * u * u * (u * (u * 6 - 15) + 10);
            return 2 * (left + fade * (right - left));
        }

        /// <summary>A quarter ahead is the cosine.</summary>
        public static double Sine(double degrees, int quartersAhead = 0)
        {
            double quarters = Math.Floor(degrees / 90 + 0.5), sum = 1;
            double x = (degrees - quarters * 90) * (Math.PI / 180);
            int k = (int)quarters + quartersAhead;
            for (int n = 19 - (k & 1); n > 1; n -= 2)
                sum = 1 - sum * (x * x) / (n * (n - 1));
            double value = (k & 1) != 0 ? sum : x * sum;
            return (k & 2) != 0 ? -value : value;
        }

        static string RangeError(string name, double low, double high, params double[] values)
        {
            if (Array.TrueForAll(values, value => value >= low && value <= high))
                return null;
            return FormattableString.Invariant($"the shake's {name} must be from {low} to {high}");
        }

        // A mirror in x, and a half turn about the camera's own y. It is its own inverse.
        static double[] FlipHandedness(double[] v)
        {
            return new[] { -v[0], v[1], v[2], v[5], v[6], v[3], v[4] };
        }

        double Channel(uint i, double time)
        {
            uint channelSeed = unchecked(seed + i);
            if (noise == Noise.Perlin)
                return Gradient(channelSeed, frequency * time + Phases[i]);
            double value = Uniform(channelSeed, (long)Math.Floor(tickRate * time + 0.5));
            return noise == Noise.Random ? value : value < 0 ? -1 : 1;
        }

        static uint Scramble(uint bits)
        {
            bits = unchecked((bits ^ bits >> 16) * 0x6a09e667);
            bits = unchecked((bits ^ bits >> 15) * 0xbb67ae85);
            return bits ^ bits >> 16;
        }

        double Power(double trauma)
        {
            double sum = trauma, e = 0;
            if (exponent == Math.Floor(exponent) && exponent <= 16)
            {
                for (int n = 1; n < exponent; n++)
                    sum *= trauma;
                return sum;
            }
            for (; trauma < 0.75; e--)
                trauma *= 2;
            double z = (trauma - 1) / (trauma + 1);
            sum = 0;
            for (int n = 23; n >= 1; n -= 2)
                sum = 1.0 / n + sum * (z * z);
            double x = Clamp(exponent * (e + 2 * z * sum / Ln2), -1100, 1100);
            double whole = Math.Floor(x + 0.5), y = (x - whole) * Ln2;
            sum = 1;
            for (int n = 14; n >= 1; n--)
                sum = 1 + sum * y / n;
            for (; whole < 0; whole++)
                sum /= 2;
            return sum;
        }

        static double Clamp(double value, double low, double high)
        {
            return Math.Min(Math.Max(value, low), high);
        }

        static double[] Cross(double[] a, double[] b, double factor)
        {
            return new[] {
                (a[1] * b[2] - a[2] * b[1]) * factor,
                (a[2] * b[0] - a[0] * b[2]) * factor,
                (a[0] * b[1] - a[1] * b[0]) * factor
            };
        }

        static double[] Multiply(double[] a, double[] b)
        {
            return new[] {
                a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
                a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
                a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
                a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]
            };
        }
    }
}

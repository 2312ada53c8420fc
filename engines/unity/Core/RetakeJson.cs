// Writes JSON, the same in every culture. Needs no engine.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Retake
{
    /// <summary>A JSON object. A float keeps nine digits, and a double all of its own.</summary>
    public sealed class Json : Dictionary<string, object>
    {
        public static bool FitsLog(double value)
        {
            return Math.Abs(value) <= 1e15;
        }

        public override string ToString()
        {
            return "{" + string.Join(",", this.Select(p => Quote(p.Key) + ":" + Text(p.Value))) + "}";
        }

        /// <summary>A name cannot be empty, or hold a NUL or half a surrogate pair.</summary>
        public static string SanitizeName(string name)
        {
            if (string.IsNullOrEmpty(name))
                return "unnamed";
            return Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(name)).Replace('\0', '\ufffd');
        }

        static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char c in text)
            {
                if (c < ' ' || c == '"' || c == '\\')
                    quoted.Append("\\u").Append(((int)c).ToString("x4"));
                else
                    quoted.Append(c);
            }
            return quoted.Append('"').ToString();
        }

        static string Text(object value)
        {
            if (value == null)
                return "null";
            if (value is string)
                return Quote((string)value);
            if (value is bool)
                return (bool)value ? "true" : "false";
            if (value is Json)
                return value.ToString();
            if (value is IEnumerable)
                return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Text)) + "]";
            double number = Convert.ToDouble(value, CultureInfo.InvariantCulture);
            string format = value is float ? "G9" : "G17";
            return FitsLog(number) ? number.ToString(format, CultureInfo.InvariantCulture) : "0";
        }
    }
}

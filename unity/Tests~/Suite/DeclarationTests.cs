using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    /// <summary>The generated declarations against the C compiler, the header and the library.</summary>
    [Allocates]
    static class DeclarationTests
    {
        const string HeaderPath = "include/hewn.h";

        static readonly string Header = File.ReadAllText(HeaderPath);

        public static void EachStructHasTheLayoutThatCGivesIt()
        {
            var claims = new List<string>();
            foreach (Match definition in Regex.Matches(Header, @"typedef struct (\w+) \{([^}]*)\}"))
            {
                Type type = typeof(Native).Assembly.GetType("Hewn." + definition.Groups[1], throwOnError: true);
                claims.Add($"sizeof({type.Name}) == {SizeOf(type)}");
                foreach (Match field in Regex.Matches(definition.Groups[2].Value, @"^ *\w.*?(\w+)(\[\d+\])?;$",
                    RegexOptions.Multiline))
                    claims.AddRange(Claims(type, field.Groups[1].Value));
            }
            That(claims.Contains("offsetof(HewnRay, t_max) == 56"));
            That(CompilerAgrees(claims));
        }

        public static void EachConstantHasItsValueInC()
        {
            FieldInfo[] constants = typeof(Native).GetFields(BindingFlags.Public | BindingFlags.Static);
            Equal(Regex.Matches(Header, @"#define HEWN_\w+ ").Count, constants.Length);
            That(CompilerAgrees(constants.Select(constant => $"{constant.Name} == {constant.GetValue(null)}")));
        }

        public static void EachFunctionIsDeclaredAndFoundInTheLibrary()
        {
            foreach (Match function in Regex.Matches(Header, @"^\w+ (hewn_(?!fault)\w+)\(([^)]*)\)",
                RegexOptions.Multiline))
            {
                MethodInfo method = typeof(Native).GetMethod(function.Groups[1].Value);
                string arguments = function.Groups[2].Value;
                Equal(arguments == "void" ? 0 : arguments.Split(',').Length, method.GetParameters().Length);
                Marshal.Prelink(method);
            }
            Equal(Native.HEWN_VERSION, Native.hewn_version());
        }

        public static void ThePackageHasTheVersionOfTheLibrary()
        {
            uint version = Native.hewn_version();
            string text = $"\"version\": \"{version / 1000000}.{version / 1000 % 1000}.{version % 1000}\"";
            That(File.ReadAllText("unity/package.json").Contains(text));
        }

        public static void AnArrayFieldChecksItsIndex()
        {
            var contact = new HewnContact();
            contact.Elements[1] = 7;
            Equal(7, contact.Elements[1]);
            Throws<IndexOutOfRangeException>(() => contact.Elements[2] = 0);
            Throws<IndexOutOfRangeException>(() => _ = contact.Elements[-1]);
        }

        static IEnumerable<string> Claims(Type type, string name)
        {
            FieldInfo field = type.GetField(name.Replace("_", ""),
                BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase);
            yield return $"offsetof({type.Name}, {name}) == {Marshal.OffsetOf(type, field.Name)}";
            yield return $"sizeof((({type.Name} *)0)->{name}) == {SizeOf(field.FieldType)}";
        }

        /// <summary>Structs go by pointer, so their managed size must be the marshaller's too.</summary>
        static int SizeOf(Type type)
        {
            if (type.IsPointer) return IntPtr.Size;
            MethodInfo managed =
                typeof(DeclarationTests).GetMethod(nameof(ManagedSize), BindingFlags.NonPublic | BindingFlags.Static);
            Equal(Marshal.SizeOf(type), (int)managed.MakeGenericMethod(type).Invoke(null, null));
            return Marshal.SizeOf(type);
        }

        static unsafe int ManagedSize<T>() where T : unmanaged => sizeof(T);

        static bool CompilerAgrees(IEnumerable<string> claims)
        {
            using Process compiler = Process.Start(new ProcessStartInfo("cc",
                $"-fsyntax-only -include {HeaderPath} -x c -")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
            });
            foreach (string claim in claims) compiler.StandardInput.WriteLine($"_Static_assert({claim}, \"{claim}\");");
            compiler.StandardInput.Close();
            compiler.WaitForExit();
            return compiler.ExitCode == 0;
        }
    }
}

using System;
using System.Linq;
using System.Reflection;

namespace Hewn.Tests
{
    /// <summary>Marks tests that create objects. Every other test also checks that it leaves no garbage.</summary>
    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Method)]
    sealed class AllocatesAttribute : Attribute { }

    /// <summary>Runs each public method of each class whose name ends in "Tests".</summary>
    static class Runner
    {
        static int Main()
        {
            MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        static bool Passes(MethodInfo test)
        {
            var run = (Action)test.CreateDelegate(typeof(Action));
            try
            {
                if (Allocates(test) || Allocates(test.DeclaringType)) run();
                else if (Garbage.Of(run) is var bytes && bytes > 0) throw new Exception($"{bytes} bytes of garbage");
                return true;
            }
            catch (Exception failure)
            {
                Console.WriteLine($"{test.DeclaringType.Name}.{test.Name}: {failure}");
                return false;
            }
        }

        static bool Allocates(MemberInfo member) => member.IsDefined(typeof(AllocatesAttribute));
    }
}

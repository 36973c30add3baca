// What ocltst reads from OpenCL C without a compiler.
#include <ocltst/base/text.hpp>
#include <ocltst/kernel_source/functions.hpp>
#include <ocltst/kernel_source/preprocessor.hpp>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using kernel_source::Element;

class KernelSource : public Sandbox {
 protected:
  std::string whole(const std::string& source) const {
    return kernel_source::with_headers({source, "-D TWO=2 -I \"" + folder.string() + "\""}).value_or("");
  }

  static std::string code(const std::string& source) {
    return base::replaced(kernel_source::spelled(kernel_source::preprocessed({source})), " ", "");
  }

  static Element element(const std::string& before, const std::string& parameter) {
    kernel_source::Functions functions;
    functions.add(kernel_source::preprocessed(
        {before + "\nkernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(int n, " + parameter +
         ") {}"}));
    return functions.parameter("k", 1).element;
  }
};

TEST_F(KernelSource, TakesAHeaderUnlessNoDriverWouldReadIt) {
  write("a.h", "int marker;");
  for (const char* condition : {"TWO * 3 == 6 && !defined(X)", "defined cl_khr_fp64",
                                "__OPENCL_VERSION__ < 200", "__has_include(<a.h>)", "X ? 0 : (1 << 2) - 3"})
    EXPECT_THAT(whole("#if " + std::string(condition) + "\n#include <a.h>\n#endif"), HasSubstr("marker"))
        << condition;
  for (const char* source : {"// #include <a.h>", "/*\n#include <a.h>\n*/", "// \\\n#include <a.h>",
                             "#if defined cl_khr_fp64 && X\n#include <a.h>\n#endif",
                             "#ifndef __OPENCL_VERSION__\n#include <a.h>\n#endif",
                             "#if TWO\n#elif 1\n#include <a.h>\n#else\n#include <a.h>\n#endif",
                             "#if 0\n#if 1\n#include <a.h>\n#endif\n#endif", "#include </dev/zero>"})
    EXPECT_EQ(whole(source), "") << source;
}

TEST_F(KernelSource, HeadersMayIncludeEachOther) {
  write("a.h", "#ifndef __A_H__\n#define __A_H__\n#include \"a.h\"\nint marker;\n#endif");
  EXPECT_THAT(whole("#ifdef cl_khr_fp64\n#include <a.h>\n#endif\n#include <a.h>"), HasSubstr("marker"));
}

TEST_F(KernelSource, ExpandsMacros) {
  EXPECT_EQ(code("#define J(a, b) a ## b\n#define V(t, n) J(t, n)\n#define N 4\nV(float, N) J(, x) J(N,)"),
            "float4x4");
  EXPECT_EQ(code("#define f(x, ...) x + f(__VA_ARGS__)\n#define g f\ng((1, 2), 3, 4) f"), "(1,2)+f(3,4)f");
}

TEST_F(KernelSource, TakesConditionsAmongTheArgumentsOfAMacro) {
  EXPECT_EQ(code("#define f(a, b) b a\nf(x,\n#ifdef Y\ny\n#else\nz\n#endif\n)"), "zx");
}

TEST_F(KernelSource, KnowsWhichVariablesOutliveALaunch) {
  const auto has_variables = [](const std::string& source) {
    kernel_source::Functions functions;
    functions.add(kernel_source::preprocessed({source}));
    return functions.has_variables();
  };
  for (const char* source :
       {"global int n;", "int n = 1;", "constant char* text;", "void f() { static int n; }"})
    EXPECT_EQ(has_variables(source), true) << source;
  for (const char* source :
       {"constant int n[2] = {1, 2};", "const sampler_t s = 0;", "struct S; struct S { int n; };",
        "typedef int T; int f(int n);", "void f() { int n; static const int m = 1; }"})
    EXPECT_EQ(has_variables(source), false) << source;
  EXPECT_EQ(has_variables("void f() {"), std::nullopt);
}

TEST_F(KernelSource, GivesUpOnSourceWithoutEnd) {
  write("a.h", "#include \"a.h\"");
  EXPECT_THROW(whole("#include <a.h>"), kernel_source::TooComplex);
  std::string doubling = "#define M0 " + std::string(10000, 'x') + "\n";
  for (int level = 1; level < 64; ++level)
    doubling +=
        base::replaced("#define M" + std::to_string(level) + " @ @\n", "@", "M" + std::to_string(level - 1));
  EXPECT_THROW(code(doubling + "M63"), kernel_source::TooComplex);
}

TEST_F(KernelSource, KnowsWhatAParameterPointsTo) {
  EXPECT_EQ(element("", "__global float4* restrict p"), Element::single);
  EXPECT_EQ(element("", "global half* p"), Element::half);
  EXPECT_EQ(element("", "global uchar4* p"), Element::integer);
  EXPECT_EQ(element("", "global char* p"), Element::unknown);
  EXPECT_EQ(element("typedef struct { double x, y; double2 z; } P;", "global P* p"),
            Element::double_precision);
  EXPECT_EQ(element("struct P { float x; int n; };", "global struct P* p"), Element::unknown);
  EXPECT_EQ(element("#ifdef cl_khr_fp64\n#define R double\n#else\n#define R float\n#endif", "global R* p"),
            Element::unknown);
}

}  // namespace
}  // namespace ocltst::testing

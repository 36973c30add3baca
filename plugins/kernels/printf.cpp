// OpenCL C, "printf". The stream is the implementation's choice; these tests take it to be standard output.
#include <sstream>

#include "kernel_test.hpp"

namespace {

struct PrintCall {
  const char* label;
  const char* arguments;
  const char* expected;
  const char* also_right = nullptr;
  Type needs = kInt;
};

constexpr PrintCall kPrintCalls[] = {
    {"plain", R"("plain text")", "plain text"},
    {"percent", R"("100%% of %d%%", 5)", "100% of 5%"},
    {"escapes", R"("a\tb\\c\"d\101\x42:;")", "a\tb\\c\"dAB:;"},
    {"excess_arguments", R"("%d", 1, 2, 3)", "1"},
    {"signed", R"("%d %i %d", -7, INT_MAX, INT_MIN)", "-7 2147483647 -2147483648"},
    {"unsigned", R"("%u %o %x %X", UINT_MAX, 8u, 0xabcu, 0xabcu)", "4294967295 10 abc ABC"},
    {"width", R"("[%5d][%-5d][%05d][%2d]", 42, 42, -42, 12345)", "[   42][42   ][-0042][12345]"},
    {"sign_flags", R"("[%+d][% d][%+d][%+ d]", 1, 1, -1, 1)", "[+1][ 1][-1][+1]"},
    {"ignored_zero_flag", R"("[%-05d][%06.3d]", 7, 7)", "[7    ][   007]"},
    {"precision", R"("[%.4d][%6.3d][%.3x]", 42, -7, 10u)", "[0042][  -007][00a]"},
    {"zero_precision", R"("[%.0d][%.d]", 0, 0)", "[][]"},
    {"alternative", R"("%#x %#X %#o %#06x", 255u, 255u, 8u, 10u)", "0xff 0XFF 010 0x000a"},
    {"alternative_zero", R"("%#x %#o", 0u, 0u)", "0 0"},
    {"narrow", R"("%hhd %hhu %hd %hu", (char)-3, (uchar)200, (short)-300, (ushort)60000)",
     "-3 200 -300 60000"},
    {"narrow_hex", R"("%hhx %hx", (char)-1, (short)-1)", "ff ffff"},
    {"long", R"("%ld %lu %lx", LONG_MIN, ULONG_MAX, 0x123456789abcUL)",
     "-9223372036854775808 18446744073709551615 123456789abc", nullptr, kLong},
    {"char", R"("[%c][%3c][%-3c]", 'a', 'b', 'c')", "[a][  b][c  ]"},
    {"string", R"("[%s][%s][%s]", "one", "", "%d")", "[one][][%d]"},
    {"string_width", R"("[%5s][%-5s][%.2s][%4.1s]", "ab", "ab", "abc", "abc")", "[   ab][ab   ][ab][   a]"},
    {"fixed", R"("%f %f %F", 1.5f, -0.25f, 1024.0f)", "1.500000 -0.250000 1024.000000"},
    {"fixed_width", R"("[%8.2f][%-8.2f][%+08.2f]", 1.25f, 1.25f, 1.25f)", "[    1.25][1.25    ][+0001.25]"},
    {"fixed_rounding", R"("%.1f %.0f %#.0f %.2f", 0.28125f, 2.75f, 3.0f, 9.998046875f)", "0.3 3 3. 10.00"},
    {"fixed_large", R"("%.1f", 0x1p40f)", "1099511627776.0"},
    {"negative_zero", R"("%.1f", -0.0f)", "-0.0"},
    {"exponent", R"("%e %.2E %e", 1536.0f, 0.03125f * 4, 0.0f)", "1.536000e+03 1.25E-01 0.000000e+00"},
    {"general", R"("%g %g %G %g", 0.5f, 100000.0f, 1.0e7f, 0x1p-14f)", "0.5 100000 1E+07 6.10352e-05"},
    {"general_alternative", R"("%#g %.3g", 0.5f, 1234.0f)", "0.500000 1.23e+03"},
    // The digit before the point is not specified, but all but 1 are rare.
    {"hex_float", R"("%.1a %.2A", 1.5f, -0.3125f)", "0x1.8p+0 -0X1.40P-2", "0xc.0p-3 -0XA.00P-5"},
    {"infinity", R"("%f %e %F", INFINITY, -INFINITY, INFINITY)", "inf -inf INF",
     "infinity -infinity INFINITY"},
    {"double", R"("%.10f %e", 1.0 + 0x1p-30, 1e300)", "1.0000000009 1.000000e+300", nullptr, kDouble},
    {"mixed", R"("%c %d %.1f %s %hhd %u", 'x', -1, 2.5f, "s", (char)3, 4u)", "x -1 2.5 s 3 4"},
    {"char_vector", R"("%v2hhd %#v4hhx", (char2)(-1, 2), (uchar4)(0xfa, 0xfb, 0xfc, 0xfd))",
     "-1,2 0xfa,0xfb,0xfc,0xfd"},
    {"short_vector", R"("%v4hd", (short4)(-300, 2, 3, 32767))", "-300,2,3,32767"},
    {"int_vector", R"("%3v2hld %v8hlu", (int2)(-1, 2), (uint8)(1, 2, 3, 4, 5, 6, 7, 8))",
     " -1,  2 1,2,3,4,5,6,7,8"},
    {"long_vector", R"("%v2ld", (long2)(LONG_MAX, -2))", "9223372036854775807,-2", nullptr, kLong},
    {"float_vector", R"("%2.2v4hlf %.1v2hle", (float4)(1, 2, 3, 4), (float2)(0.5f, -8))",
     "1.00,2.00,3.00,4.00 5.0e-01,-8.0e+00"},
    {"double_vector", R"("%.1v2lf", (double2)(1.5, -2.5))", "1.5,-2.5", nullptr, kDouble},
    {"vector3", R"("%v3hld %v3hhu %d", (int3)(1, 2, 3), (uchar3)(4, 5, 6), 7)", "1,2,3 4,5,6 7"},
    {"vector16", R"("%v16hhx", (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))",
     "0,1,2,3,4,5,6,7,8,9,a,b,c,d,e,f"},
};

class PrintfFormat : public KernelTest {
  Axis<PrintCall> call{this, "call", kPrintCalls};

  void run() override {
    require_c_version(120);
    require_type(call->needs);
    require(call.label() != "infinity" || (device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_INF_NAN),
            "the device has no infinities");
    const auto [print_one, number] = build_calls();

    const std::string printed = ocltst::printed_by([&, launched = print_one, chosen = number] {
      launch(launched, 1, chosen);
      queue().finish();
    });

    set_cause(fmt::format("printf {}", has_vector(call->label) ? "of vectors" : call->label));
    if (call.label() == "negative_zero" || call.label() == "infinity") set_severity(ocltst::Severity::kMinor);
    const bool other = call->also_right && printed == call->also_right;
    expect_equal(printed, other ? call->also_right : call->expected,
                 fmt::format("printf({})", call->arguments));
  }

  static bool has_vector(std::string_view label) { return label.find("vector") != label.npos; }

  // Scalars and vectors have a program each, so that a compiler without the one is still judged on the other.
  std::pair<cl::Kernel, cl_uint> build_calls() {
    std::string cases;
    cl_uint number = 0, chosen = 0;
    for (const PrintCall& each : kPrintCalls) {
      if (has_vector(each.label) != has_vector(call->label)) continue;
      if (call.label() == each.label) chosen = number;
      const char* guard = each.needs == kLong ? "IF_LONG" : each.needs == kDouble ? "IF_DOUBLE" : "";
      cases += fmt::format(" case {}: {}(printf({})); break;", number++, guard, each.arguments);
    }
    const std::string source =
        fmt::format("#define CALLS{}\n{}", cases, ocltst::embedded_source("printf.cl"));
    return {kernel(program_from_source(source, type_options()), "print_one"), chosen};
  }
};
OCLTST_TEST(PrintfFormat, .rule =
                              "OpenCL C, section 6.15.14.2: printf formats its arguments as C99 does, and a "
                              "vector's lanes with commas between them.");

class PrintfFlush : public KernelTest {
  Axis<bool> by_event{this, "wait", {{"finish", false}, {"event", true}}};
  Axis<size_t> items{this, "items", {1, 1000}};

  void run() override {
    require_c_version(120);
    require(device().getInfo<CL_DEVICE_PRINTF_BUFFER_SIZE>() >= 256 * *items,
            "the printf buffer is too small");
    const cl::Kernel print_ids = kernel("printf_runs.cl", "print_ids");
    const auto results = poisoned_buffer<cl_int>(*items);
    for (const cl_uint tag : {1, 2}) {
      const std::string printed = ocltst::printed_by([&] {
        const cl::Event done = launch(print_ids, *items, results, tag);
        *by_event ? done.wait() : queue().finish();
      });

      std::string expected;
      for (size_t id = 0; id < *items; ++id) expected += id % 3 == 1 ? "" : fmt::format("<{}:{}>\n", tag, id);
      expect_same_characters(printed, expected);
    }
  }

  // Work-items may mix their output, even within a line.
  void expect_same_characters(std::string printed, std::string expected) {
    if (!std::ranges::equal(sorted_lines(printed), sorted_lines(expected))) {
      attach("printed.txt", printed);
      warn("the lines are not those that the work-items printed");
    }
    expect_equal(printed.size(), expected.size(), "the number of characters printed");
    std::ranges::sort(printed);
    std::ranges::sort(expected);
    expect(printed == expected, "the characters are those that the work-items printed");
  }

  static std::vector<std::string> sorted_lines(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    std::ranges::sort(lines);
    return lines;
  }
};
OCLTST_TEST(PrintfFlush, .rule =
                             "OpenCL C, section 6.15.14.1: all that a launch prints is out when its event is "
                             "complete or clFinish returns, and only once.");

class PrintfOrder : public KernelTest {
  void run() override {
    require_c_version(120);
    const cl::Kernel print_in_turn = kernel("printf_runs.cl", "print_in_turn");
    const std::string printed = ocltst::printed_by([&] {
      for (const cl_uint count : {3, 0, 2}) launch(print_in_turn, 1, count);
      queue().finish();
    });
    expect_equal(printed, "first,0,1,2,last\nfirst,last\nfirst,0,1,last\n");
  }
};
OCLTST_TEST(PrintfOrder, .rule =
                             "OpenCL C, section 6.15.14.1: a work-item's calls of printf come out in order, "
                             "and a launch's output is flushed when it completes.");

class PrintfResult : public KernelTest {
  void run() override {
    require_c_version(120);
    const cl::Kernel print_ids = kernel("printf_runs.cl", "print_ids");
    const auto results = poisoned_buffer<cl_int>(1);
    expect_equal(ocltst::printed_by([&] {
                   launch(print_ids, 1, results, 7U);
                   queue().finish();
                 }),
                 "<7:0>\n");
    set_severity(ocltst::Severity::kMinor);
    expect_equal(read(results)[0], 0, "what printf returned");
  }
};
OCLTST_TEST(PrintfResult, .rule =
                              "OpenCL C, section 6.15.14: printf returns 0 if it succeeds, and not the "
                              "number of characters as in C.");

}  // namespace

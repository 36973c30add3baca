// The parser and the comparison, with no driver.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include <ocltst/kerneltests/format.hpp>

namespace ocltst::kerneltests {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

// `lines` start at line 5.
std::string in_a_test(const std::string& lines) {
  return "/*!\n[config]\nkernel_name: k\n[test]\n" + lines + "\n!*/\nkernel void k() {}\n";
}

Values output(const std::string& text) {
  return *parse_cl(in_a_test("arg_out: 0 buffer " + text)).cases.at(0).arguments.at(0).out;
}

std::string problem(TestFile (*parse)(std::string_view), const std::string& text) {
  try {
    parse(text);
    return "none";
  } catch (const Malformed& error) {
    return fmt::format("{}: {}", error.line, error.what());
  }
}

bool takes(const std::string& type, const std::string& expected, const std::string& actual) {
  return !difference(laid_out(output(type + "[1] " + actual)), output(type + "[1] " + expected), false);
}

TEST(KernelFormat, NumbersBecomeTheBytesOfTheirType) {
  EXPECT_THAT(laid_out(output("char[4] -128 +127 0x1ff 010")), ElementsAre(0x80, 0x7f, 0xff, 8));
  EXPECT_THAT(laid_out(output("uchar3[2] repeat 1 2")), ElementsAre(1, 2, 1, 0, 2, 1, 2, 0));
  EXPECT_THAT(laid_out(output("long[1] -9223372036854775808")), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0x80));
  EXPECT_THAT(laid_out(output("half[3] 1 -inf 0x1p-24")), ElementsAre(0, 0x3c, 0, 0xfc, 1, 0));
  EXPECT_THAT(laid_out(output("float[1] -1.5e0")), ElementsAre(0, 0, 0xc0, 0xbf));
  EXPECT_THAT(laid_out(output("double[1] 2")), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0x40));
}

TEST(KernelFormat, ATestInheritsFromConfig) {
  const TestFile file = parse_program_test(
      "[config]\nkernel_name: a\ndimensions: 2\nglobal_size: 4 6 0\nlocal_size: NULL\nexpect_test_fail: "
      "true\n"
      "[test]\n[program source]\n#define X\n[test]\nkernel_name: b\nlocal_size: 2\nglobal_offset: 7\n");
  ASSERT_EQ(file.cases.size(), 2);
  const Case& first = file.cases[0];
  const Case& second = file.cases[1];
  EXPECT_EQ(file.kernel_of(first) + file.kernel_of(second), "ab");
  EXPECT_TRUE(first.expect_failure && first.dimensions == 2 && !first.local && !first.offset);
  EXPECT_THAT(second.global, ElementsAre(4, 6, 0));
  EXPECT_THAT(*second.local, ElementsAre(2, 1, 1));
  EXPECT_THAT(*second.offset, ElementsAre(7, 0, 0));
  EXPECT_EQ(file.program->bytes, std::string(8, '\n') + "#define X\n");
}

TEST(KernelFormat, ReadsFilesAsPeopleSaveThem) {
  for (const std::string end : {"\r\n", "\r", " \t\n"}) {
    const TestFile file = parse_program_test(fmt::format(
        "\ufeff [ Config ] # c{0}{0}Program_Source_File : \"a b.cl\"{0}[TEST]{0}KERNEL_NAME:\tk{0}"
        "Arg_Out: 0\u00a0Buffer UCHAR [ 3 ] 1 \\ # c{0} 2 \\{0} 3 Tolerance 1",
        end));
    const Values& values = *file.cases.at(0).arguments.at(0).out;
    EXPECT_EQ(file.program->file, "a b.cl");
    EXPECT_THAT(laid_out(values), ElementsAre(1, 2, 3));
    EXPECT_EQ(values.tolerance.whole, 1);
    EXPECT_EQ(values.line, 6);
  }
}

TEST(KernelFormat, ADoxygenCommentIsNoHeader) {
  EXPECT_FALSE(parse_cl("/*! Adds. */ kernel void k() {}").has_config);
  EXPECT_EQ(parse_cl("/*! Adds. */\n" + in_a_test("")).cases.at(0).line, 5);
}

TEST(KernelFormat, ABadKeyNamesItsLineAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"arg_inn: 0 int 1", "5: unknown key 'arg_inn'; nearest: arg_in"},
      {"build_options: -w", "5: build_options belongs in [config]"},
      {"name:", "5: name has no value"},
      {"1 2 3", "5: expected 'key: value'"},
      {"[tests]", "5: unknown section [tests]"},
      {"[config]", "5: there is already a [config]"},
      {"[program source]", "5: a .cl file is its own program"},
      {"kernel_name: k\ndimensions: 4", "6: dimensions: expected a number from 1 to 3, not '4'"},
      {"global_size: 1 1 1 1", "5: global_size: expected the end of the line"},
      {"expect_test_fail: maybe", "5: expect_test_fail: expected true or false"},
      {"arg_in: int 1", "5: arg_in: expected the argument's number, not 'int'"},
      {"arg_in: 0 int5 1", "5: arg_in: expected a type"},
      {"arg_in: 0 int2 1", "5: arg_in: int2 takes 2 numbers, not 1"},
      {"arg_in: 0 buffer int[2] 1 2 3", "5: arg_in: int[2] takes 2 numbers, not 3"},
      {"arg_in: 0 buffer int[2] repeat", "5: arg_in: expected a number"},
      {"arg_in: 0 buffer int[0] repeat 1", "5: arg_in: a size must be at least 1"},
      {"arg_in: 0 buffer int[0x4000000000000000] random", "5: arg_in: the size is over 2^64"},
      {"arg_in: 0 int 1.5", "5: arg_in: '1.5' is not a whole number"},
      {"arg_in: 0 float 1,5", "5: arg_in: '1,5' is not a number"},
      {"arg_in: 0 uchar -1", "5: arg_in: -1 does not fit in uchar"},
      {"arg_in: 0 long 18446744073709551616", "5: arg_in: 18446744073709551616 does not fit in long"},
      {"arg_in: 0 int 1 tolerance 1", "5: arg_in: only an output has a tolerance"},
      {"arg_in: 0 int 1\narg_in: 0 int 2", "6: arg_in: line 5 already gives argument 0"},
      {"arg_in: 0 sampler normalized_coords 0 addressing_mode wrap",
       "5: arg_in: expected a known addressing_mode"},
      {"arg_in: 0 image int 1 image_type 1d", "5: arg_in: expected 2d or 3d"},
      {"arg_out: 0 int 1", "5: arg_out: only a buffer or an image"},
      {"arg_out: 0 buffer int[1] random", "5: arg_out: an output cannot be NULL or random"},
      {"arg_out: 0 buffer int[1] 1 tolerance 1 ulp", "5: arg_out: a tolerance in ulp needs"},
      {"arg_out: 0 buffer float[1] 1 tolerance nan", "5: arg_out: a tolerance must be 0 or more"},
      {"arg_out: 0 buffer int[1] 1\narg_in: 0 int 1", "6: arg_in: line 5 makes it another kind"},
      {"arg_out: 0 buffer int[1] 1\narg_in: 0 buffer int[1] NULL", "6: arg_in: a NULL buffer cannot be"},
      {"arg_out: 0 buffer int[1] 1\narg_in: 0 buffer char[1] 1",
       "6: arg_in: arg_in has 1 bytes, but arg_out has 4"},
  };
  for (const auto& [lines, message] : cases)
    EXPECT_THAT(problem(parse_cl, in_a_test(lines)), StartsWith(message));
}

TEST(KernelFormat, ABadStructureNamesItsLineAndCause) {
  EXPECT_THAT(problem(parse_cl, "/*!\n[config]\n*/"), StartsWith("2: this section is not between"));
  EXPECT_THAT(problem(parse_cl, "/*![config]!*/\n/*![test]!*/"), StartsWith("2: a file can have only one"));
  EXPECT_THAT(problem(parse_cl, "\n"), StartsWith("1: the file is empty"));
  EXPECT_THAT(problem(parse_cl, std::string("\xff\xfe/\0", 4)), StartsWith("1: the file is UTF-16"));
  const std::pair<const char*, const char*> cases[] = {
      {"# nothing", "1: there is no [config]"},
      {"[test]", "1: [config] must come before"},
      {"name: a", "1: name belongs in"},
      {"\n[config]", "2: there is no program"},
      {"[config]\ndevice_regex: (", "2: device_regex: missing )"},
      {"[config]\nclc_version_min: 12\nclc_version_max: 11", "1: clc_version_min is above"},
      {"[config]\nexpect_build_fail: 1\n[test]", "3: a file with expect_build_fail"},
      {"[config]\nprogram_source_file: a\n[program binary]", "3: line 2 already gives the program"},
      {"[config]\nprogram_source_file: a\n[test]", "3: neither this [test] nor [config] has a kernel_name"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(problem(parse_program_test, text), StartsWith(message));
}

TEST(KernelFormat, ADamagedFileIsReadOrRefusedWithALineThatItHas) {
  const std::string whole = in_a_test(
      "local_size: 1 0 0\narg_out: 0 buffer half3[2] repeat 1 \\\n 0x1p2 tolerance 2 ulp\n"
      "arg_in: 1 image uchar 1 2 image_type 2d image_width 2 image_height 1 image_channel_order R "
      "image_channel_data_type UNORM_INT8");
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text = whole;
    text.replace(random() % text.size(), random() % 4, whole.substr(random() % whole.size(), random() % 4));
    try {
      parse_cl(text);
    } catch (const Malformed& error) {
      ++refused;
      ASSERT_GE(error.line, 1) << text;
      ASSERT_LE(error.line, std::ranges::count(text, '\n') + 1) << text;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(KernelComparison, IntegersAreNearByValue) {
  EXPECT_TRUE(takes("char", "-1 tolerance 2", "1"));
  EXPECT_FALSE(takes("char", "-1 tolerance 2", "2"));
  EXPECT_FALSE(takes("char", "127 tolerance 2", "-128"));
  EXPECT_FALSE(takes("ulong", "0 tolerance 2", "0xffffffffffffffff"));
  EXPECT_FALSE(takes("long", "0x7fffffffffffffff", "0x7ffffffffffffffe"));
}

TEST(KernelComparison, AnUlpIsOfTheTypeAndOfTheExpectedNumber) {
  for (const auto& [type, digits, least] :
       {std::tuple("half", 10, 24), {"float", 23, 149}, {"double", 52, 1074}}) {
    const auto steps = [&, shift = digits](int count) {
      return fmt::format("{}", 1 + std::ldexp(count, -shift));
    };
    EXPECT_TRUE(takes(type, "1 tolerance 2 ulp", steps(2))) << type;
    EXPECT_FALSE(takes(type, "1 tolerance 2 ulp", steps(3))) << type;
    EXPECT_TRUE(takes(type, "0 tolerance 2 ulp", fmt::format("-0x2p-{}", least))) << type;
    EXPECT_FALSE(takes(type, "0 tolerance 2 ulp", fmt::format("-0x3p-{}", least))) << type;
  }
}

TEST(KernelComparison, SpecialValuesMatchOnlyThemselves) {
  EXPECT_TRUE(takes("float", "0", "-0"));
  EXPECT_TRUE(takes("half", "nan", "-nan"));
  EXPECT_FALSE(takes("float", "inf tolerance 4 ulp", "-inf"));
  EXPECT_FALSE(takes("float", "0x1.fffffep127 tolerance 4 ulp", "inf"));
  EXPECT_TRUE(takes("float", "1 tolerance 16777216 ulp", "nan"));
}

TEST(KernelComparison, PoisonIsNeverWhatIsExpected) {
  for (const char* text : {"uchar[1] 0xa5", "uchar[1] 0xa0 tolerance 9", "half[1] 0 tolerance 0.1",
                           "double[1] 0 tolerance 0.1", "float[1] 1 tolerance 16777216 ulp"}) {
    const Values expected = output(text);
    EXPECT_THAT(difference(poison_for(expected), expected, true).value_or(""),
                ::testing::EndsWith("(never written)"))
        << text;
  }
}

TEST(KernelComparison, NamesTheFirstLaneAndIgnoresPadding) {
  EXPECT_EQ(difference({1, 2, 3, 9, 1, 0xff, 0, 9}, output("char3[2] repeat 1 2 3"), false),
            "1 of 2 char3 values differ; first at 1.s1: expected 2 (0x02), got -1 (0xff)");
}

}  // namespace
}  // namespace ocltst::kerneltests

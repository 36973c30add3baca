// Sub-tests that log the values they were given.
#include <array>
#include <cmath>

#include <ocltst/sdk/test.hpp>

namespace {

class Grown : public ocltst::Test {
  enum class Mode { kCopy, kRender };
  struct Format {
    const char* label;
    int bits;
  };
  static constexpr Format kFormats[] = {{"r8", 8}, {"r16", 16}};
  static constexpr Format kLaterFormats[] = {{"r32", 32}};

  Axis<Format> format{this, "format", kFormats};
  Axis<Mode> mode{this, "mode", {{"copy", Mode::kCopy}}};
  Axis<size_t> width{this, "width", {{"", 512}}};
  Block render{this, mode.with({{"render", Mode::kRender}})};
  Block odd{this, format.with(kLaterFormats), width.with({3, 5, 7})};

  void run() override {
    log(fmt::format("{} {} {}", format->bits, static_cast<int>(*mode), *width));
    expect(id().find(format.label() + "-" + mode.label()) != std::string_view::npos);
  }
};
OCLTST_TEST(Grown, .tags = {"grown", "axes"});

class Kinds : public ocltst::Test {
  TypeAxis<cl_uchar, cl_float4, cl_long> type{this, "type", 2};
  Axis<bool> blocking{this, "blocking", {true, false}};
  Axis<std::string> word{this, "word", {"up"}};
  Axis<float> gain{this, "gain", {0.1F}};
  Block wide{this, type.with<cl_long>(), blocking.with({true})};

  void run() override {
    type.visit([&]<class T>() { expect_equal(sizeof(T), type->size()); });
    log(fmt::format("{} {} {} {}", type->name(), *blocking, *word, *gain));
  }
};
OCLTST_TEST(Kinds);

class Many : public ocltst::Test {
  Param<int> count{this, "count", 3, 1, 1000000};
  Axis<int> n{this, "n", ocltst::range(0, *count)};

  void run() override { expect(id().ends_with("/n" + std::to_string(*n))); }
};
OCLTST_TEST(Many);

class Params : public ocltst::Test {
  Param<size_t> bytes{this, "bytes", 16};
  Param<double> ratio{this, "ratio", 0.5, 0, 1};
  Param<bool> deep{this, "deep", false};
  Param<std::string> text{this, "text", "none"};

  void run() override {
    log(fmt::format("{} {} {} {} {}", *bytes, bytes.given(), *ratio, *deep, *text));
    expect(*ratio <= 1);
  }
};
OCLTST_TEST(Params);

class Data : public ocltst::Test {
  Axis<int> copy{this, "copy", {0, 1}};

  void run() override {
    log(std::to_string(rng().next()));
    // The first output of the published SplitMix64 for seed 0.
    expect_equal(ocltst::Random(0).next(), 0xe220a8397b1dcdafU);
    for (const float value : random_values<float>(5000)) expect(std::isnormal(value));
    for (const double value : random_values<double>(1000, -2, 3)) expect(-2 <= value && value <= 3);
    std::array<bool, 5> seen{};
    for (const cl_char2 pair : random_values<cl_char2>(100, -2, 2)) seen.at(pair.s[1] + 2) = true;
    expect_all(seen, true);
    expect_equal(ocltst::embedded_file("odd bytes.bin"), "\xff\"\\\r\n\x01");
  }
};
OCLTST_TEST(Data);

}  // namespace

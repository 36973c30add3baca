// A generator whose kernels are a few built-ins in a row, so that a campaign's tests are quick and exact.
#include <fmt/format.h>

#include <bit>
#include <map>

#include <ocltst/generator/seed_test.hpp>

namespace ocltst::fuzz {
namespace {

struct Step {
  const char* expression;
  uint32_t (*evaluate)(uint32_t);
};

// None loses a bit, so a wrong step always shows.
const std::map<std::string, Step>& steps() {
  static const std::map<std::string, Step> all = {
      {"rotate", {"rotate(x, 3u)", [](uint32_t x) { return std::rotl(x, 3); }}},
      {"mul_hi", {"x + mul_hi(0x80000000u, 10u)", [](uint32_t x) { return x + 5; }}},
      {"clz", {"x ^ clz(1u)", [](uint32_t x) { return x ^ 31; }}},
      {"popcount", {"x * popcount(7u)", [](uint32_t x) { return x * 3; }}}};
  return all;
}

class ToyCase final : public Case {
 public:
  explicit ToyCase(std::vector<std::string> names) : names_(std::move(names)) {}

  Features features() const override { return {names_.begin(), names_.end()}; }
  size_t candidate_count() const override { return names_.size(); }
  std::unique_ptr<Case> candidate(size_t index) const override {
    auto fewer = names_;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    return std::make_unique<ToyCase>(fewer);
  }

  void run(Test& test) const override {
    const auto buffer = test.buffer_from(std::vector{kStart});
    test.launch(test.kernel(test.program_from_source(source()), "k"), 1, buffer);
    test.expect_equal(test.read(buffer), std::vector{expected()});
  }

  Reproducer reproducer() const override {
    return {fmt::format("/*!\n[config]\nkernel_name: k\n[test]\narg_in: 0 buffer uint[1] {}\n"
                        "arg_out: 0 buffer uint[1] {}\n!*/\n{}",
                        kStart, expected(), source()),
            names_.size() + 4};
  }

 private:
  static constexpr uint32_t kStart = 0x12345678;

  std::string source() const {
    std::string text = "kernel void k(global uint* out) {\n  uint x = *out;\n";
    for (const auto& name : names_) text += fmt::format("  x = {};\n", steps().at(name).expression);
    return text + "  *out = x;\n}\n";
  }

  uint32_t expected() const {
    uint32_t x = kStart;
    for (const auto& name : names_) x = steps().at(name).evaluate(x);
    return x;
  }

  std::vector<std::string> names_;
};

class ToyGenerator final : public Generator {
 public:
  Features all_features() const override { return module_features(); }
  Features device_features(Test& test) const override {
    test.require_compiler();
    return all_features();
  }
  std::unique_ptr<Case> generate(uint64_t seed, const Features& features) const override {
    Dice dice(seed);
    std::vector<std::string> names(features.begin(), features.end());
    dice.shuffle(names);
    names.resize(std::min<size_t>(names.size(), 3));
    return std::make_unique<ToyCase>(names);
  }
};

const ToyGenerator kToyGenerator;

class Toy : public SeedTest {
 public:
  Toy() : SeedTest(kToyGenerator, 3, ".cl") {}
};
OCLTST_TEST(Toy);

}  // namespace

Features module_features() {
  Features names;
  for (const auto& step : steps()) names.insert(step.first);
  return names;
}

}  // namespace ocltst::fuzz

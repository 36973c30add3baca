#include "parsers.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace ocltst::parsers {
namespace {

std::string damaged(std::string bytes, std::mt19937& random) {
  constexpr std::string_view telling[] = {
      "\n", ",", "[", "]", "-", "*", "\"", "\\", "=", "\xff\xff\xff\xff", "99999999999999999999"};
  for (unsigned edits = 1 + random() % 3; edits > 0 && !bytes.empty(); --edits) {
    const size_t at = random() % bytes.size();
    const size_t length = random() % 12;
    switch (random() % 4) {
      case 0:
        bytes[at] = static_cast<char>(random());
        break;
      case 1:
        bytes.erase(at, length);
        break;
      case 2:
        bytes.insert(at, bytes.substr(random() % bytes.size(), length));
        break;
      default:
        bytes.insert(at, telling[random() % std::size(telling)]);
    }
  }
  return bytes;
}

class Parsers : public ::testing::TestWithParam<std::string> {
 protected:
  // Traces are printed there.
  Parsers() { ::testing::internal::CaptureStdout(); }
  ~Parsers() override {
    const std::string printed = ::testing::internal::GetCapturedStdout();
    if (HasFailure()) std::fputs(printed.c_str(), stdout);
  }

  const Parser& parser = *std::ranges::find(all(), GetParam(), &Parser::name);
};

TEST_P(Parsers, TakeTheirSamplesAndTakeOrRefuseAnyDamage) {
  std::mt19937 random(1);
  int refusals = 0;
  for (const std::string& sample : parser.samples) {
    ASSERT_NO_THROW(parser.feed(sample));
    for (int round = 0; round < 500; ++round) {
      const std::string bytes = damaged(sample, random);
      SCOPED_TRACE(::testing::PrintToString(bytes));
      try {
        parser.feed(bytes);
      } catch (const std::runtime_error& refusal) {
        EXPECT_STRNE(refusal.what(), "");
        ++refusals;
      }
    }
  }
  EXPECT_GT(refusals, 0);
}

TEST(FoundByFuzzing, ARealInThePlaceOfAnIntegerIsRefused) {
  using namespace std::string_literals;
  const auto feed = [](std::string_view name, const std::string& bytes) {
    std::ranges::find(all(), name, &Parser::name)->feed(bytes);
  };
  const std::string start = R"({"type":"run","version":1,"options":{"workers":)";
  EXPECT_NO_THROW(feed("journals", start + "2.0}}\n"));
  EXPECT_THROW(feed("journals", start + "3e102}}\n"), std::runtime_error);
  // A measurement whose last member is 1, and then -1.5.
  EXPECT_NO_THROW(feed("events", "\x08\x85``\x00\x00\x01"s));
  EXPECT_THROW(feed("events", "\x08\x85``\x00\x00\xfa\xbf\xc0\x00\x00"s), std::runtime_error);
}

std::vector<std::string> names() {
  std::vector<std::string> found(all().size());
  std::ranges::transform(all(), found.begin(), &Parser::name);
  return found;
}

INSTANTIATE_TEST_SUITE_P(Each, Parsers, ::testing::ValuesIn(names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace ocltst::parsers

// One of each thing that the HTML report shows, for a run on two devices.
#include <cstdlib>
#include <fstream>
#include <iterator>

#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

// The most frequent failure, which also runs before worse ones.
class Blemish : public Test {
  Axis<int> n{this, "n", range(0, 3)};

  void run() override { fail("a detail is off"); }
};
OCLTST_TEST(Blemish, .rule = "Showcase 1.1: details are right.", .severity = Severity::kMinor,
            .extension = "cl_acme_details");

class Abort : public Test {
  void run() override { std::abort(); }
};
OCLTST_TEST(Abort, .rule = "Showcase 1.2: nothing aborts.");

class FailThenAbort : public Test {
  struct Bomb {
    ~Bomb() { std::abort(); }
  };

  void run() override {
    const Bomb as_it_unwinds;
    fail("wrong at first");
  }
};
OCLTST_TEST(FailThenAbort);

class Known : public Test {
  void run() override { fail("as every night"); }
};
OCLTST_TEST(Known);

class Lopsided : public Test {
  Axis<std::string> second{this, "second", {"fails", "skips"}};

  void run() override {
    std::vector<cl::Device> devices;
    platform().getDevices(CL_DEVICE_TYPE_ALL, &devices);
    const bool is_first = device() == devices.front();
    if (!is_first && *second == "skips") skip("not on this one");
    expect(is_first);
  }
};
OCLTST_TEST(Lopsided, .severity = Severity::kMajor);

class Grumble : public Test {
  void run() override {
    warn("the clock stands still");
    const auto bytes = random_bytes(4);
    expect_equal(read(buffer_from(bytes)), bytes);
  }
};
OCLTST_TEST(Grumble);

// Attaches the file strip.png.
class Strip : public Test {
  void run() override {
    std::ifstream file("strip.png", std::ios::binary);
    attach("strip.png", std::vector<uint8_t>(std::istreambuf_iterator<char>(file), {}));
    expect(true);
  }
};
OCLTST_TEST(Strip);

class Markup : public Test {
  void run() override {
    log("<!--<script><img src=output>");
    fail("</script><img src=message> &amp;");
  }
};
OCLTST_TEST(Markup, .rule = "</td><img src=rule>", .severity = Severity::kMinor);

class Plenty : public Test {
  Axis<int> n{this, "n", range(0, 150)};

  void run() override { expect(true); }
};
OCLTST_TEST(Plenty);

}  // namespace

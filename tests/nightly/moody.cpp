// Sub-tests whose results change from one night, or one try, to the next.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

// Does what the environment variable MOOD_a, MOOD_b or MOOD_c says, and else passes. With "unplug-" in
// front, it first takes a driver away from the loader.
class Mood : public Test {
  Axis<std::string> who{this, "who", {"a", "b", "c"}};
  Param<std::string> any_text{this, "k", ""};

  void run() override {
    const char* asked = std::getenv(("MOOD_" + *who).c_str());
    std::string mood = asked == nullptr ? "pass" : asked;
    if (mood.starts_with("unplug-")) {
      std::rename("vendors/lost.icd", "lost.icd");
      mood.erase(0, mood.find('-') + 1);
    }
    if (mood == "fail-then-skip") mood = std::filesystem::create_directory("tried") ? "fail" : "skip";
    if (mood == "crash") std::abort();
    if (mood == "skip") skip("not in the mood");
    expect(mood == "pass");
  }
};
OCLTST_TEST(Mood);

// Fails with what would be markup, a formula or a command if it were not kept as text.
class Sly : public Test {
  void run() override {
    log("</script><img src=x onerror=\"document.title='owned'\"> [[ATTACHMENT|secret]] \x01\xff\xef\xbf\xbf "
        "]]>");
    fail("=1+1,\"</script><!--\"\nmoody/Mood/c,Fail");
  }
};
OCLTST_TEST(Sly);

class ThirdTimeLucky : public Test {
  void run() override {
    std::ofstream("tries", std::ios::app) << "x";
    expect(std::filesystem::file_size("tries") >= 3);
  }
};
OCLTST_TEST(ThirdTimeLucky);

// The last fails in a worker that has run the third.
class Grudge : public Test {
  Axis<int> n{this, "n", range(0, 6)};

  void run() override {
    static bool offended = false;
    if (*n == 2) offended = true;
    expect(*n != 5 || !offended);
  }
};
OCLTST_TEST(Grudge);

class Many : public Test {
  Axis<int> n{this, "n", range(0, 400)};

  void run() override {
    usleep(1000);
    expect(true);
  }
};
OCLTST_TEST(Many);

// Makes the file `waiting`, and passes when there is a file `go`.
class Tollgate : public Test {
  void run() override {
    std::ofstream("waiting") << "\n";
    while (!std::filesystem::exists("go")) usleep(5000);
    expect(true);
  }
};
OCLTST_TEST(Tollgate);

// Kills the runner, whose id is in the file `runner`.
class Takedown : public Test {
  void run() override {
    std::ofstream("deaths", std::ios::app) << "x";
    pid_t runner = 0;
    while (!(std::ifstream("runner") >> runner)) usleep(5000);
    kill(runner, SIGKILL);
    for (;;) pause();
  }
};
OCLTST_TEST(Takedown);

// Takes the driver away from the loader, and crashes.
class Unplug : public Test {
  void run() override {
    std::filesystem::rename("vendors/pocl.icd", "pocl.icd");
    std::abort();
  }
};
OCLTST_TEST(Unplug);

// The culprit takes the driver away and crashes. The victim fails once there is a file `checking`.
class Outage : public Test {
  Axis<std::string> part{this, "part", {"culprit", "victim"}};

  void run() override {
    std::ofstream(*part) << "\n";
    while (!std::filesystem::exists(*part == "culprit" ? "victim" : "checking")) usleep(5000);
    if (*part == "victim") fail("the device is gone");
    std::rename("vendors/lost.icd", "lost.icd");
    std::abort();
  }
};
OCLTST_TEST(Outage);

class Wrapup : public Test {
  void run() override { expect(true); }
};
OCLTST_TEST(Wrapup);

}  // namespace

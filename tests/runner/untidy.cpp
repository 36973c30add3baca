// Sub-tests that treat the worker's process as an untidy driver does.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

constexpr int kDescriptors = 64;

// The child returns from the test, and passes.
class Fork : public Test {
  void run() override {
    const pid_t child = fork();
    if (child != 0) waitpid(child, nullptr, 0);
    expect(child == 0, "the parent fails");
  }
};
OCLTST_TEST(Fork);

class Descriptors : public Test {
  Axis<std::string> deed{this, "deed", {"write", "unblock", "close"}};

  void run() override {
    const std::string_view line = "a line for the driver's log\n";
    // Only files: garbage in the runner's socket would end the worker first.
    for (int file = kDescriptors; *deed == "write" && file > STDERR_FILENO; --file) {
      if (lseek(file, 0, SEEK_CUR) >= 0) std::ignore = ::write(file, line.data(), line.size());
    }
    if (*deed == "write") std::abort();
    for (int file = 0; *deed == "unblock" && file < kDescriptors; ++file) fcntl(file, F_SETFL, O_NONBLOCK);
    for (int file = 0; *deed == "close" && file <= STDERR_FILENO; ++file) ::close(file);
    expect(true);
  }
};
OCLTST_TEST(Descriptors);

class Prints : public Test {
  void run() override { expect(std::puts("heard") >= 0); }
};
OCLTST_TEST(Prints);

class FailsWithCount : public Test {
  Param<int> count{this, "count", 1};

  void run() override { expect_equal(*count, 0); }
};
OCLTST_TEST(FailsWithCount);

class ReadsDeep : public Test {
  Param<bool> deep{this, "deep", false};

  void run() override { expect(*deep); }
};
OCLTST_TEST(ReadsDeep);

}  // namespace

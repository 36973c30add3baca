// Sub-tests that do what the worst drivers and tests do. UNRULY=load, list or exit crashes the module itself.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

void* const unmapped = reinterpret_cast<void*>(0x8000);

void crash_if_asked(std::string_view moment) {
  const char* asked = std::getenv("UNRULY");
  // A real fault: the handler that PoCL's compiler installs swallows a signal that is only raised.
  if (asked != nullptr && moment == asked) *static_cast<volatile char*>(unmapped) = 0;
}

const struct Lifetime {
  Lifetime() { crash_if_asked("load"); }
  ~Lifetime() { crash_if_asked("exit"); }
} lifetime;

class Calm : public Test {
  Axis<int> n{this, "n", range(0, 6)};

  void run() override {
    measure("worker", getpid(), "pid");
    measure("random", rng().between(0, 1 << 30), "");
    expect(true);
  }

 public:
  Calm() { crash_if_asked("list"); }
};
OCLTST_TEST(Calm, .tags = {"calm"});

class Deed : public Test {
  Axis<std::string> deed{this, "deed", {"crash", "exit", "throw", "hang"}};
  Axis<std::string> phase{this, "phase", {"open", "run", "close"}};

  void open() override { act_in("open"); }
  void run() override {
    expect(true);
    act_in("run");
  }
  void close() override {
    log("closing");
    act_in("close");
  }

  void act_in(std::string_view now) {
    if (*phase != now) return;
    std::printf("last words");
    if (*deed == "exit") std::exit(0);
    if (*deed == "throw") throw std::out_of_range("thrown on purpose");
    cl_event never_set = OCLTST_CREATE(clCreateUserEvent, context()());
    if (*deed == "hang") clWaitForEvents(1, &never_set);
    clCreateBuffer(context()(), CL_MEM_COPY_HOST_PTR, 4096, unmapped, nullptr);
  }
};
OCLTST_TEST(Deed);

class FailThenCrash : public Test {
  void run() override { expect_equal(1, 2); }
  void close() override { std::abort(); }
};
OCLTST_TEST(FailThenCrash);

class Impatient : public Test {
  void run() override { pause(); }
};
OCLTST_TEST(Impatient, .timeout = 0.2);

class Noise : public Test {
  Axis<std::string> kind{this, "kind", {"bytes", "flood"}};

  void run() override {
    if (*kind == "bytes") {
      const std::string bytes("caf\xc3\xa9 \xff\xfe \0 \033[2J \"%s\" end", 22);
      std::fwrite(bytes.data(), 1, bytes.size(), stdout);
      fail(bytes);
    }
    log("first line");
    for (int line = 0; line < 2000; ++line) log(std::string(9999, 'x'));
    log("last line");
    expect(true);
  }
};
OCLTST_TEST(Noise);

// Leaves a daemon behind, writes both process ids to the file `pids`, and hangs.
class Orphan : public Test {
  void run() override {
    const pid_t worker = getpid();
    if (fork() == 0) {
      setsid();
      if (fork() != 0) _exit(0);
      std::ofstream("pids") << worker << " " << getpid() << "\n";
    }
    for (;;) pause();
  }
};
OCLTST_TEST(Orphan);

class Slow : public Test {
  void run() override { expect(true); }
};
OCLTST_TEST(Slow, .tags = {"slow"});

}  // namespace

// The search takes no candidate whose result is not defined, however well it shows the failure.
#include <ocltst/reduce/launch/editor.hpp>
#include <ocltst/reduce/launch/launch_search.hpp>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using namespace reduce;

class Validity : public ::testing::Test {
 protected:
  static ReplaySide side_under(std::vector<std::string> wrappers) {
    return {{.wrappers = std::move(wrappers), .driver = OCLTST_SIMULATOR}, {}};
  }

  // Two items, and `n` is 0.
  Trial trial_with(const std::string& statements) {
    const std::string source = "kernel void k(global int* out, int n) { int me = get_global_id(0), v = 1; " +
                               statements + " out[me] = rotate(v, 1); }";
    return {
        {.program = source,
         .kernel = "k",
         .global_size = {2},
         .local_size = {2},
         .memories = {{.before = std::string(8, '\0'), .expected = "", .element = "int"}},
         .arguments = {{.kind = LaunchArgument::Kind::memory, .memory = 0}, {.bytes = std::string(4, '\0')}}},
        editor.read(source, "", {}, "k")};
  }

  LaunchSearch search_from(const std::string& statements) {
    Trial first = trial_with(statements);
    EXPECT_TRUE(checks.find_failure(first));
    LaunchSearch search(checks, std::move(first), 2);
    search.consult_checkers();
    return search;
  }

  Editor editor;
  ReplaySide suspect = side_under({(build_dir() / "tests/lib/libmiscompiler.so").string() + ":wrong=rotate"});
  ReplaySide reference = side_under({});
  Checks checks{{.workers = 2}, suspect, &reference};
};

TEST_F(Validity, ACandidateWithUndefinedBehaviourIsRefused) {
  LaunchSearch search = search_from("");
  for (const char* statements :
       {"v = out[me + 2];", "int a[2]; a[1] = 1; v = a[n];", "v = out[1 - me];",
        "if (me) barrier(CLK_LOCAL_MEM_FENCE);", "v = 7 / n;", "v = INT_MAX + n + v;", "v = (n + 1) * 1e20f;",
        "v = clamp(v, v, n);", "v = isnan(native_powr(n * 1.0f, 0.0f));"})
    EXPECT_FALSE(search.take_first({trial_with(statements)})) << statements;
  EXPECT_TRUE(
      search.take_first({trial_with("v = 7 / v + (int)(v * 1e5f) - clamp(v, n, v) * native_recip(2.0f);")}));
}

TEST_F(Validity, WithNoOclgrindARaceIsFoundByAnotherOrder) {
  Trial first = trial_with("");
  std::vector racing{trial_with("if (me) out[0] = 5;")}, sound{trial_with("v = 5;")};
  ASSERT_TRUE(checks.find_failure(first));
  LaunchSearch search(checks, std::move(first), 2);
  const std::string path = std::getenv("PATH");
  setenv("PATH", "/nowhere", 1);
  search.consult_checkers();
  setenv("PATH", path.c_str(), 1);
  EXPECT_FALSE(search.take_first(racing) && search.check());
  EXPECT_TRUE(search.take_first(sound) && search.check());
}

TEST_F(Validity, AFaultThatHasGoneMayNotComeBack) {
  LaunchSearch search = search_from("out[me + 2] = 1; v = 5;");
  EXPECT_TRUE(search.has_faults());
  EXPECT_TRUE(search.take_first({trial_with("out[me + 2] = 1;")}));
  EXPECT_TRUE(search.take_first_faultless({trial_with("out[me + 3] = 1;"), trial_with("")}));
  EXPECT_FALSE(search.has_faults());
  EXPECT_FALSE(search.take_first({trial_with("out[me + 2] = 2;")}));
}

}  // namespace
}  // namespace ocltst::testing

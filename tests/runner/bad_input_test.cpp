#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class BadInput : public Sandbox {
 protected:
  void expect_refusal(const std::string& command, const std::string& pattern) const {
    const auto run = shell(command);
    EXPECT_EQ(run.exit_code, 2) << command << "\n" << run;
    EXPECT_THAT(run.err, ContainsRegex(pattern)) << command;
  }
};

TEST_F(BadInput, Modules) {
  write("notes.so", "text");
  expect_refusal("ocltst -m libgltextrue.so", "no module 'libgltextrue.so'.*libgltexture.so");
  expect_refusal("ocltst -m ./missing.so", "no module at ./missing.so");
  expect_refusal("ocltst -m ./notes.so", "notes.so: it does not load as a shared library: [^(]*too short\n");
  expect_refusal("ocltst -m $BUILD/lib/ocltst/wrappers/libglshare.so",
                 "libglshare.so: it is not an ocltst module");
  expect_refusal("ocltst -m future", "libfuture.so: it needs a newer ocltst");
}

TEST_F(BadInput, TwoModulesOfOneName) {
  expect_refusal("cp $TEST_LIB/libunruly.so .; ocltst -l -m ./libunruly.so -m $TEST_LIB/libunruly.so",
                 "would both give ids that start with unruly/");
}

TEST_F(BadInput, Selections) {
  write("list", "Calm\n\nClam\n");
  write("empty", "# nothing\n");
  expect_refusal("ocltst -m unruly -t Clam", "'Clam'.*Calm");
  expect_refusal("ocltst -m unruly -T list", "list:3: .*'Clam'");
  expect_refusal("ocltst -m unruly -T missing", "cannot read missing");
  expect_refusal("ocltst -m unruly -T empty", "empty lists nothing");
  expect_refusal("ocltst -m unruly -t 'Calm[6]'", "Calm\\[6\\].*0.*5");
  expect_refusal("ocltst -m unruly -t 'Calm[1,6,7]'", "^ocltst: [^\n]*out of range[^\n]*\n$");
  expect_refusal("ocltst -m unruly -t 99999999999", "out of range");
  expect_refusal("ocltst -m unruly -t 3-1", "ends before it starts");
  expect_refusal("ocltst -m unruly -t Calm -a Calm", "nothing is selected");
  expect_refusal("ocltst -m unruly --tags clam", "'clam'.*calm");
}

TEST_F(BadInput, ListsPastALimit) {
  expect_refusal("yes | head -10000001 | ocltst -m unruly -T /dev/stdin", "limit of 10000000 lines");
  expect_refusal("yes '*alm*' | head -10001 >globs; ocltst -m unruly -l -T globs",
                 "globs:10001: .*10000 globs");
}

TEST_F(BadInput, Journals) {
  const std::string header = R"({"type":"run","version":1,)";
  shell("mkdir deep shard");
  write("deep/results.jsonl", header + R"("later":)" + std::string(500'000, '[') + std::string(500'000, ']') +
                                  R"(,"a":1,"b":2,"c":3})" + "\n");
  EXPECT_EQ(shell("ocltst report deep --format csv").exit_code, 0);
  write("shard/results.jsonl", header + R"("shard":{"number":1,"of":0,"count":1,"split":""}})" + "\n");
  expect_refusal("ocltst merge shard --out whole", "results.jsonl:1: there can be no shard 1/0");
}

TEST_F(BadInput, Options) {
  expect_refusal("ocltst --isolat", "--isolat.*--isolate");
  expect_refusal("ocltst devcies", "'devcies'.*devices");
  expect_refusal("ocltst -j 0", "-j .*not '0'");
  expect_refusal("ocltst --timeout nan", "--timeout .*not 'nan'");
  expect_refusal("ocltst --param n", "KEY=VALUE");
  expect_refusal("ocltst -m unruly -t Slow --wrap glshaer", "glshaer.*glshare");
}

TEST_F(BadInput, Devices) {
  expect_refusal("ocltst -m unruly -t Slow -p acme", "acme.*Portable Computing Language");
  expect_refusal("ocltst -m unruly -t Slow -g 7", "-g 7");
  expect_refusal("mkdir none; OCL_ICD_VENDORS=$PWD/none ocltst -m unruly -t Slow",
                 "no OpenCL (driver|platform)");
}

TEST_F(BadInput, ARunFolderThatCannotBeWritten) {
  write("file", "");
  expect_refusal("ocltst -m unruly -t Slow --out file/run", "file/run");
}

}  // namespace
}  // namespace ocltst::testing

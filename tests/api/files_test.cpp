#include <ocltst/results/output_file.hpp>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using OutputFile = Sandbox;

TEST_F(OutputFile, ReplacesOnlyOnCommitAndLeavesNoDraft) {
  write("file", "old");
  const std::string text(100'000, '\xff');
  results::OutputFile(folder / "file").stream() << text;
  EXPECT_EQ(read("file"), "old");
  results::write_output(folder / "file", text);
  EXPECT_EQ(read("file"), text);
  EXPECT_THAT(shell("ls -A").out, Not(HasSubstr(".ocltst")));
}

TEST_F(OutputFile, KeepsLinksAndTheMode) {
  shell("mkdir sub; echo old >sub/file; chmod 640 sub/file; ln -s file sub/link; ln -s sub/new dangling");
  results::write_output(folder / "sub/link", "1");
  results::write_output(folder / "dangling", "2");
  EXPECT_EQ(shell("cat sub/file sub/new; stat -c ' %a' sub/file; readlink sub/link dangling").out,
            "12 640\nfile\nsub/new\n");
}

TEST_F(OutputFile, RefusesRecordsUnderAnyNameAndWhatIsNoFile) {
  write("saved", R"({"type":"run","version":1})");
  write("bug.c", "OCLTRACE");
  shell("ln -s results.jsonl link; ln -s loop loop");
  for (const auto& [name, why] : {std::pair{"saved", "a journal"},
                                  {"link", "a journal"},
                                  {"bug.c", "a capture"},
                                  {"loop", "symbolic links"},
                                  {".", "Is a directory"},
                                  {"absent/file", "No such file"},
                                  {"/dev/full", "No space left"}}) {
    const auto path = folder / name;
    EXPECT_THAT([&] { results::write_output(path, "new"); },
                ::testing::ThrowsMessage<std::runtime_error>(HasSubstr(why)));
  }
}

}  // namespace
}  // namespace ocltst::testing

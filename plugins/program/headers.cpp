// Headers from program objects ("Separate Compilation and Linking of Programs") and from -I ("Preprocessor
// Options").
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "program_test.hpp"

namespace {

class HeaderTest : public ProgramTest {
 protected:
  cl::Program including(std::string_view name) {
    return from_text(fmt::format("#include {}\n{}", name, ocltst::embedded_file("answer.cl")));
  }

  static std::string defining(int value) { return fmt::format("#define VALUE {}\n", value); }

  // Writes value.h into a subfolder of a temporary folder, and gives the subfolder.
  std::string folder_with_header(std::string_view name, int value) {
    if (root.empty()) {
      std::string pattern = std::filesystem::temp_directory_path() / "ocltst-headers-XXXXXX";
      // Only one sub-test is about quoting, which many drivers get wrong.
      require(pattern.find_first_of(" \t\"") == std::string::npos, "the path in TMPDIR would need quoting");
      require(mkdtemp(pattern.data()) != nullptr, "cannot make a temporary folder");
      root = pattern;
    }
    std::filesystem::create_directory(root / name);
    require(!(std::ofstream(root / name / "value.h") << defining(value) << std::flush).fail(),
            "cannot write a temporary file");
    return root / name;
  }

  void close() override {
    if (!root.empty()) std::filesystem::remove_all(root);
  }

 private:
  std::filesystem::path root;
};

class EmbeddedHeader : public HeaderTest {
  struct Case {
    const char* label;
    const char* included;
    std::vector<Header> headers;
  };

  Axis<Case> form{
      this,
      "form",
      {Case{"quoted", "\"value.h\"", {{"value.h", defining(7)}}},
       Case{"in_folder", "<one/two/value.h>", {{"value.h", defining(1)}, {"one/two/value.h", defining(7)}}},
       Case{"nested", "<outer.h>", {{"value.h", defining(7)}, {"outer.h", "#include <value.h>\n"}}},
       Case{"first_of_a_name", "<value.h>", {{"value.h", defining(7)}, {"value.h", defining(1)}}},
       Case{"one_unused", "<value.h>", {{"unused.h", "#error not included\n"}, {"value.h", defining(7)}}}}};

  void run() override {
    require_linker();
    expect_equal(answer_of(linked({compiled(including(form->included), "", form->headers)})), 7);
  }
};
OCLTST_TEST(EmbeddedHeader, .rule =
                                "OpenCL API, section 5.8.5: an #include of a name in header_include_names "
                                "finds that header's program. Of several with one name, the first is used.");

class EmbeddedHeaderFirst : public HeaderTest {
  void run() override {
    require_linker();
    const std::string options = "-I " + folder_with_header("plain", 1);
    expect_equal(answer_of(linked({compiled(including("<value.h>"), options, {{"value.h", defining(7)}})})),
                 7, "the embedded header's value, not that from -I");
  }
};
OCLTST_TEST(EmbeddedHeaderFirst, .rule =
                                     "OpenCL API, section 5.8.5: clCompileProgram looks among the embedded "
                                     "headers before it looks in the folders of -I.");

class IncludeFolder : public HeaderTest {
  Axis<bool> quoted{this, "form", {{"plain", false}, {"quoted", true}}};

  void run() override {
    if (*quoted) require_version(2, 2);
    const std::string folder = folder_with_header(*quoted ? "with space" : "plain", 7);
    const cl::Program made = including("\"value.h\"");
    build(made, fmt::format("-I {0}{1}{0}", *quoted ? "\"" : "", folder));
    expect_equal(answer_of(made), 7);
  }
};
OCLTST_TEST(IncludeFolder, .rule =
                               "OpenCL API, section 5.8.6.1: -I adds a folder in which headers are looked "
                               "for. The folder may stand in double quotes.");

// The source and the options stay the same, which misleads a cache that looks at nothing else.
class ChangedHeader : public HeaderTest {
  Axis<bool> embedded{this, "kind", {{"file", false}, {"embedded", true}}};

  void run() override {
    if (*embedded) require_linker();
    for (const int value : {7, 8}) {
      cl::Program made = including("\"value.h\"");
      if (*embedded) {
        made = linked({compiled(made, "", {{"value.h", defining(value)}})});
      } else {
        build(made, "-I " + folder_with_header("plain", value));
      }
      expect_equal(answer_of(made), value);
    }
  }
};
OCLTST_TEST(
    ChangedHeader,
    .rule = "OpenCL API, sections 5.8.6.1 and 5.8.5: a build uses each header as it is at that time.");

}  // namespace

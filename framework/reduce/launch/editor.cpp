#include "editor.hpp"

#include <fmt/core.h>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/process/installation.hpp>

#include "build_options.hpp"

namespace ocltst::reduce {
namespace {

constexpr const char* editor_program = "ocltst-editor";

// That of the editor's libclang if it is there, since the editor reads this one's standard header.
std::filesystem::path find_llvm_tool(const std::string& name) {
  const std::filesystem::path own = find_on_path(OCLTST_LLVM_DIR "/bin/" + name);
  return own.empty() ? find_on_path(name) : own;
}

}  // namespace

Editor::Editor() : clang_(find_llvm_tool("clang")) {
  if (!exists(runner::installed(editor_program)))
    throw ToolFailed(
        "this ocltst was built without libclang; install libclang-dev and clang, and build it again");
  if (clang_.empty()) throw ToolFailed("clang is not installed");
}

Draft Editor::read(const std::string& source, const std::string& options,
                   const std::vector<std::string>& macros, const std::string& kernel) {
  std::vector<std::string> language = {"-x", "cl", "--target=spir64", "-cl-std=CL1.2"};
  std::vector<std::string> definitions = macros;
  for (const std::string& option : split_options(options)) {
    if (option.starts_with("-cl-std=") || option == "-cl-single-precision-constant")
      language.push_back(option);
    if (is_for_preprocessor(option)) definitions.push_back(as_argument(option));
  }
  const std::string input = folder_.path() / "source.cl";
  const std::string output = folder_.path() / "preprocessed.cl";
  base::write_file(input, source);
  // Without the standard header, whose macros are each driver's own.
  std::vector<std::string> command = {clang_, "-E", "-P", "-w", "-cl-no-stdinc", "-o", output};
  for (const auto* more : {&language, &definitions})
    command.insert(command.end(), more->begin(), more->end());
  command.push_back(input);
  try {
    run_tool(command);
  } catch (const ToolFailed& error) {
    throw ToolFailed(base::replaced(error.what(), input + ":", "line "));
  }
  arguments_ = language;
  arguments_.insert(arguments_.end(), {"-resource-dir", run_tool({clang_, "-print-resource-dir"})});
  const EditorRequest request{.kernel = kernel, .text = base::read_file(output)};
  Draft draft = ask(request).draft;
  if (draft.error.empty() || options.find("-cl-std=") != std::string::npos) return draft;
  // Some drivers take more than OpenCL C 1.2 unasked.
  arguments_.emplace_back("-cl-std=CL3.0");
  if (Draft later = ask(request).draft; later.error.empty()) return later;
  arguments_.pop_back();
  return draft;
}

EditorAnswer Editor::ask(EditorRequest request) const {
  request.arguments = arguments_;
  const std::filesystem::path file = folder_.path() / "request";
  base::write_file(file, encoded(request));
  run_tool({runner::installed(editor_program), file});
  return decoded_answer(base::read_file(file));
}

std::string Editor::formatted(const std::string& source) const {
  const std::filesystem::path tool = find_llvm_tool("clang-format");
  if (tool.empty()) return source;
  const std::filesystem::path file = folder_.path() / "formatted.cl";
  base::write_file(file, source);
  run_tool({tool, "-i",
            "--style={BasedOnStyle: Google, ColumnLimit: 100, DerivePointerAlignment: false, "
            "AllowShortFunctionsOnASingleLine: None, AllowShortCaseLabelsOnASingleLine: true}",
            file});
  return base::read_file(file);
}

}  // namespace ocltst::reduce

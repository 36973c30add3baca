// ocltst's side of the editor, and of clang's preprocessor and clang-format. Each member throws ToolFailed.
#pragma once

#include <ocltst/process/temporary_folder.hpp>
#include <ocltst/reduce/draft/messages.hpp>

#include "tools.hpp"

namespace ocltst::reduce {

class Editor {
 public:
  // Its message names what to install.
  Editor();

  // Without macros, and with all that it had. The editor keeps to the options' language from then on.
  Draft read(const std::string& source, const std::string& options, const std::vector<std::string>& macros,
             const std::string& kernel);
  // The request needs no arguments.
  EditorAnswer ask(EditorRequest request) const;
  // As it is, if there is no clang-format.
  std::string formatted(const std::string& source) const;

 private:
  std::filesystem::path clang_;
  std::vector<std::string> arguments_;
  runner::TemporaryFolder folder_;
};

}  // namespace ocltst::reduce

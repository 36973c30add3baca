#include "snippet_test.hpp"

#include <ocltst/base/text.hpp>

std::string SnippetTest::text_of(std::string_view section) {
  return ocltst::base::replaced(spirv::section(file_name_, section), "VARIANT", snippet->variant);
}

clc::Call SnippetTest::call() {
  const std::string_view needs = snippet->needs;
  if (!needs.empty()) needs.starts_with("__") ? require_feature(needs) : require_extension(needs);
  minor = snippet->minor;
  set_cause(fmt::format("SPIR-V {}", snippet->label));
  const auto reference = [meaning = snippet->meaning](const clc::Place& at) {
    return clc::Wide{meaning(
        {uint32_t(at[0]), uint32_t(at[1]), uint32_t(at.item), uint32_t(at.items), uint32_t(at.group_size)})};
  };
  return {fmt::format("; {}, section {}\n{}", file_name_, snippet->section, text_of(snippet->section)),
          clc::kUint,
          {clc::kUint, clc::kUint},
          reference};
}

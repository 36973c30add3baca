#include "build_options.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <ocltst/base/text.hpp>

namespace ocltst::reduce {

std::vector<std::string> split_options(const std::string& options) {
  static const RE2 option(R"(((?:-[DUI]\s+)?(?:"[^"]*"|\S)+))", RE2::Latin1);
  std::vector<std::string> found;
  re2::StringPiece rest(options);
  for (std::string one; RE2::FindAndConsume(&rest, option, &one);) found.push_back(one);
  return found;
}

std::string joined_options(const std::vector<std::string>& options) {
  return fmt::format("{}", fmt::join(options, " "));
}

bool is_for_preprocessor(const std::string& option) {
  return option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-I");
}

std::string as_argument(const std::string& option) {
  if (!is_for_preprocessor(option)) return option;
  return option.substr(0, 2).append(base::replaced(base::trimmed(option.substr(2)), "\"", ""));
}

}  // namespace ocltst::reduce

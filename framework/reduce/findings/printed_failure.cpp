#include "printed_failure.hpp"

#include <algorithm>

#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/protocol/program_host.hpp>

namespace ocltst::findings {

std::optional<capture::Failure> printed_failure(const results::Result& result) {
  if (std::ranges::count(result.codes, protocol::stopped_at_call_code, &results::Code::code) == 0)
    return std::nullopt;
  // "WHAT: expected CODE, got CODE"
  const auto words =
      base::pieces(std::string_view(result.message).substr(0, result.message.find('\n')), " (,:");
  if (words.size() < 3) return std::nullopt;
  const auto wanted = api::constant_value("error", words.end()[-3]);
  const auto got = api::constant_value("error", words.back());
  if (!wanted || !got) return std::nullopt;
  capture::Failure failure{
      .actual_code = static_cast<int32_t>(*got), .code_count = 1, .codes = {static_cast<int32_t>(*wanted)}};
  const auto function =
      std::ranges::find_if(words, [](std::string_view word) { return api::find_function(word); });
  if (function != words.end()) function->copy(failure.function.data(), failure.function.size() - 1);
  return failure;
}

}  // namespace ocltst::findings

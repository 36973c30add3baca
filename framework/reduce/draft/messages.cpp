#include "messages.hpp"

#include <nlohmann/json.hpp>

namespace ocltst::reduce {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Token, text, id)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Splice, range, tokens)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Edit, key, risk, gain, splices, lost)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelParameter, id, type)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Draft, tokens, parameters, error, warnings, guarded)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EditorRequest, job, arguments, kernel, text, draft, edits, tidies, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EditorAnswer, draft, edits, refused)

namespace {

// Not as JSON, since a source need not be UTF-8.
std::string packed(const nlohmann::json& message) {
  std::string bytes;
  nlohmann::json::to_msgpack(message, bytes);
  return bytes;
}

}  // namespace

std::string encoded(const EditorRequest& request) { return packed(request); }
std::string encoded(const EditorAnswer& answer) { return packed(answer); }
EditorRequest decoded_request(std::string_view bytes) { return nlohmann::json::from_msgpack(bytes); }
EditorAnswer decoded_answer(std::string_view bytes) { return nlohmann::json::from_msgpack(bytes); }

}  // namespace ocltst::reduce

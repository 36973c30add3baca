#include "queries.hpp"

namespace ocltst::replay {
namespace {

// The name of what an info query asks for, or "".
std::string_view question_of(const trace::Call& call) {
  const trace::Value* question = call.argument(Part::question);
  return question ? std::string_view(question->text) : "";
}

// What the call has learnt, if it asks for the status of an event.
std::optional<int32_t> polled_status(const trace::Call& call) {
  const trace::Value* answer = call.argument(Part::answer);
  if (!answer || question_of(call) != "CL_EVENT_COMMAND_EXECUTION_STATUS" ||
      answer->kind != trace::Value::Kind::constant) {
    return std::nullopt;
  }
  return static_cast<int32_t>(answer->number);
}

}  // namespace

bool needs_no_replay(const trace::Call& call) {
  const api::Function& function = *call.function;
  if (function.does(Effect::discovers) || (function.does(Effect::queries) && function.does(Effect::foreign)))
    return true;
  // How often a program polls in vain is a matter of timing.
  return question_of(call) == "CL_PROGRAM_BINARIES" || polled_status(call) > CL_COMPLETE;
}

bool can_be_made_literally(const trace::Call& call) {
  return !call.function->does(Effect::gives_address) &&
         (question_of(call) != "CL_PROGRAM_BINARIES" || call.has_failed());
}

bool answer_is_the_same_everywhere(const trace::Call& call) {
  constexpr std::string_view questions[] = {"CL_MEM_TYPE",
                                            "CL_MEM_OFFSET",
                                            "CL_IMAGE_FORMAT",
                                            "CL_IMAGE_ELEMENT_SIZE",
                                            "CL_IMAGE_WIDTH",
                                            "CL_IMAGE_HEIGHT",
                                            "CL_IMAGE_DEPTH",
                                            "CL_IMAGE_ARRAY_SIZE",
                                            "CL_SAMPLER_NORMALIZED_COORDS",
                                            "CL_SAMPLER_ADDRESSING_MODE",
                                            "CL_SAMPLER_FILTER_MODE",
                                            "CL_PROGRAM_NUM_KERNELS",
                                            "CL_PROGRAM_BINARY_TYPE",
                                            "CL_KERNEL_FUNCTION_NAME",
                                            "CL_KERNEL_NUM_ARGS",
                                            "CL_KERNEL_COMPILE_WORK_GROUP_SIZE",
                                            "CL_PIPE_PACKET_SIZE",
                                            "CL_PIPE_MAX_PACKETS"};
  const std::string_view question = question_of(call);
  if (question == "CL_MEM_SIZE") return call.arguments[0].object.kind == "buffer";
  return polled_status(call) == CL_COMPLETE || std::ranges::count(questions, question) > 0;
}

}  // namespace ocltst::replay

#include "launch.hpp"

#include <nlohmann/json.hpp>

namespace ocltst::replay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchArgument, kind, bytes, memory, local_size, is_normalized, addressing,
                                   filter)

// What it should hold afterwards, and the types, are for ocltst alone.
// NOLINTNEXTLINE(misc-use-internal-linkage): the library finds both by their argument's namespace
void to_json(nlohmann::json& json, const LaunchMemory& memory) {
  json = nlohmann::json::array({memory.before, memory.image ? trace::bytes_of(*memory.image) : ""});
}

// NOLINTNEXTLINE(misc-use-internal-linkage)
void from_json(const nlohmann::json& json, LaunchMemory& memory) {
  json.at(0).get_to(memory.before);
  if (const auto shape = json.at(1).get<std::string>(); !shape.empty())
    memory.image = trace::load<capture::Shape>(shape);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, form, program, options, kernel, global_size, local_size,
                                   global_offset, memories, arguments)

std::string encoded(const std::vector<Launch>& launches) {
  std::string bytes;
  nlohmann::json::to_cbor(launches, bytes);
  return bytes;
}

std::vector<Launch> decoded_launches(std::string_view bytes) { return nlohmann::json::from_cbor(bytes); }

Scalar scalar_of(const LaunchMemory& memory) {
  return memory.image ? scalar_of_channel(memory.image->channel_type) : scalar_named(memory.element);
}

}  // namespace ocltst::replay

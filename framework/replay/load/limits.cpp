#include "limits.hpp"

#include <fmt/core.h>

#include <ocltst/trace/format/capture_format.hpp>
#include <ocltst/trace/reader/reader.hpp>

namespace ocltst::replay {
namespace {

constexpr uint64_t most_calls = 2'000'000;
constexpr uint64_t most_values = 32'000'000;
constexpr uint64_t most_argument_bytes = uint64_t{1} << 30;  // In the sources or binaries of one call.

// Its arguments, and the elements of those that are arrays of anything but bytes.
uint64_t count_values(const trace::Call& call) {
  const auto& parameters = call.function->parameters;
  uint64_t count = parameters.size();
  for (const trace::Data& data : call.data) {
    if (data.position >= parameters.size()) continue;
    const api::Parameter& parameter = parameters[data.position];
    const size_t size = parameter.type == api::Type::string ? 1 : trace::element_size(parameter.type);
    if (trace::is_array_of_blocks(parameter)) {
      ++count;
    } else if (size > 1 && (parameter.is_array() || parameter.type == api::Type::properties)) {
      count += data.size() / size;
    }
  }
  return count;
}

uint64_t count_argument_bytes(const trace::Call& call) {
  uint64_t count = 0;
  for (const trace::Data& data : call.data) count += data.size();
  return count;
}

}  // namespace

void check_capture(const std::filesystem::path& path) {
  trace::Reader reader(path, trace::Detail::raw);
  const trace::InputFile& file = reader.file();
  bool is_marked = false;
  uint64_t values = 0;
  while (const auto event = reader.next()) {
    if (const auto* attachment = std::get_if<trace::Attachment>(&*event))
      is_marked |= static_cast<capture::Role>(attachment->role) == capture::Role::mark;
    if (reader.call_count() > most_calls) file.refuse(fmt::format("has more than {} calls", most_calls));
    const trace::Call* call = trace::ended_call(*event);
    if (!call) continue;
    values += count_values(*call);
    if (values > most_values)
      file.refuse(fmt::format("has more than {} values in its arguments", most_values));
    if (count_argument_bytes(*call) > most_argument_bytes) {
      file.refuse(fmt::format("has more than {} GiB in the arguments of call {}", most_argument_bytes >> 30,
                              call->number));
    }
  }
  if (const auto problem = file.problem()) file.refuse(*problem);
  if (!is_marked && reader.call_count() != 0)
    file.refuse("is a trace without the program's data; record it with --wrap capture");
}

}  // namespace ocltst::replay

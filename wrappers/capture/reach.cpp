#include "reach.hpp"

#include <ocltst/api/value_types.hpp>

namespace ocltst::capture {
namespace {

using api::Effect;
using api::Part;
using api::Type;

// The value that a call sets, or each word of it if it is bytes.
std::vector<api::Word> words_of_value(const api::Call& call) {
  const auto position = call.function.position_of(Part::value);
  if (!position || call.arguments[*position] == 0) return {};
  if (!call.function.parameters[*position].is_array()) return {call.arguments[*position]};
  const std::string_view bytes =
      trace::ReadableMemory().bytes(call.arguments[*position], call.length_of(*position));
  std::vector<api::Word> words;
  for (size_t at = 0; at < bytes.size(); at += sizeof(api::Word))
    words.push_back(trace::load<api::Word>(bytes.substr(at)));
  return words;
}

std::optional<ByteRange> part_named_by(const api::Call& call, const api::Access& access) {
  if (!access.at || !access.size || call.function.parameters[*access.size].is_array()) return std::nullopt;
  return ByteRange{call.arguments[*access.at], call.arguments[*access.size]};
}

void append(Uses& to, const Uses& more) {
  to.listed.insert(to.listed.end(), more.listed.begin(), more.listed.end());
  to.is_unlimited |= more.is_unlimited;
}

}  // namespace

void Reach::follow_kernel(const api::Call& call) {
  Kernel& kernel = kernels_[call.argument(Part::kernel)];
  std::vector<api::Word> words = words_of_value(call);
  if (call.function.does(Effect::sets_argument)) {
    kernel.arguments[call.argument(Part::index)] = std::move(words);
    return;
  }
  const api::Word name = call.argument(Part::question);
  const auto type = api::value_type(static_cast<int64_t>(name));
  if (!type || type->type != Type::boolean) {
    kernel.lists[name] = std::move(words);
  } else if (words.empty() || words[0] == 0) {
    kernel.leaves.erase(name);
  } else {
    kernel.leaves.insert(name);
  }
}

void Reach::follow_memory(const api::Call& call) {
  const auto* image = call.pointer<const cl_image_desc>(Part::description);
  const api::Word parent = image ? reinterpret_cast<api::Word>(image->buffer) : call.arguments[0];
  if ((call.argument(Part::flags) & CL_MEM_USE_HOST_PTR) != 0) {
    hosts_[call.result] = call.argument(Part::host);
  } else if (const auto found = hosts_.find(parent); found != hosts_.end() && !call.argument(Part::host)) {
    hosts_[call.result] = found->second;
  } else {
    hosts_.erase(call.result);
  }
}

void Reach::follow(const api::Call& call) {
  const api::Function& function = call.function;
  const Uses recorded = function.does(Effect::records) ? of(call) : Uses();
  const std::lock_guard lock(mutex_);
  if (function.does(Effect::records)) append(recorded_[call.argument(Part::command_buffer)], recorded);
  if (function.does(Effect::updates)) recorded_[call.argument(Part::command_buffer)].is_unlimited = true;
  if (function.does(Effect::sets_argument) || function.does(Effect::sets_kernel_info)) follow_kernel(call);
  if (function.result.lifetime != api::Lifetime::created) return;
  const bool clones = function.does(Effect::clones);
  if (function.result.type == Type::mem) follow_memory(call);
  if (function.result.type == Type::kernel)
    kernels_[call.result] = clones ? kernels_[call.arguments[0]] : Kernel();
  if (function.result.type == Type::handle)
    recorded_[call.result] = clones ? recorded_[call.arguments[0]] : Uses();
}

api::Word Reach::address_of(api::Word object_or_address) const {
  const auto found = hosts_.find(object_or_address);
  return found == hosts_.end() ? object_or_address : found->second;
}

void Reach::add_launch(api::Word kernel, Uses& uses) const {
  const auto found = kernels_.find(kernel);
  if (found == kernels_.end()) return;
  for (const auto* settings : {&found->second.arguments, &found->second.lists}) {
    for (const auto& [place, words] : *settings) {
      for (const api::Word word : words) uses.listed.push_back({.address = address_of(word), .named = word});
    }
  }
  uses.is_unlimited |= !found->second.leaves.empty();
}

Uses Reach::of(const api::Call& call) const {
  const api::Function& function = call.function;
  Uses uses;
  const uint64_t host_size = [&] {
    const api::HostRows rows =
        call.argument(Part::host) ? api::host_rows(call, api::Wrapper::own()) : api::HostRows();
    return rows.offset + rows.span();
  }();
  const std::lock_guard lock(mutex_);
  for (const api::Access& access : function.effects.accesses) {
    const api::Parameter& parameter = function.parameters[access.position];
    const api::Word argument = call.arguments[access.position];
    if (parameter.type == Type::host) {
      uses.listed.push_back({argument, host_size, access.writes});
    } else if (parameter.type == Type::mem && !parameter.is_array()) {
      uses.listed.push_back(
          {address_of(argument), std::nullopt, access.writes, argument, part_named_by(call, access)});
    } else if (parameter.type == Type::svm && !parameter.is_array() && !function.does(Effect::maps)) {
      uses.listed.push_back({argument,
                             access.size ? std::optional(call.arguments[*access.size]) : std::nullopt,
                             access.writes});
    }
  }
  if (function.does(Effect::launches)) add_launch(call.argument(Part::kernel), uses);
  if (const auto found = recorded_.find(call.argument(Part::command_buffer));
      found != recorded_.end() && function.does(Effect::runs_recorded))
    append(uses, found->second);
  return uses;
}

}  // namespace ocltst::capture

#include "filter.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <strings.h>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/trace/reader/spelling.hpp>

namespace ocltst::trace {
namespace {

std::vector<std::string> split_lists(const std::vector<std::string>& lists, std::string_view option) {
  std::vector<std::string> items;
  for (const std::string& list : lists) {
    const auto found = base::pieces(list, ",");
    if (found.empty())
      throw std::runtime_error(fmt::format("--{} needs a value, and got an empty one", option));
    items.insert(items.end(), found.begin(), found.end());
  }
  return items;
}

bool matches_glob(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

uint32_t thread_number(std::string_view typed) {
  const std::string_view digits = typed.substr(typed[0] == 't' || typed[0] == 'T' ? 1 : 0);
  const uint32_t number = base::number_in<uint32_t>(digits).value_or(0);
  if (number == 0)
    throw std::runtime_error(
        fmt::format("--thread takes a thread's number, such as 2 or t2, not '{}'", typed));
  return number;
}

}  // namespace

Filter::Filter(const FilterOptions& options)
    : functions_(split_lists(options.functions, "function")),
      ignored_(split_lists(options.ignored, "ignore")),
      handles_(split_lists(options.handles, "handle")),
      only_failed_(options.only_failed) {
  for (const std::string& thread : split_lists(options.threads, "thread"))
    threads_.insert(thread_number(thread));
}

bool Filter::passes_all() const {
  return functions_.empty() && ignored_.empty() && handles_.empty() && threads_.empty() && !only_failed_;
}

void Filter::start_file() {
  verdicts_.clear();
  awaited_.clear();
}

bool Filter::passes_function(const api::Function& function) {
  verdicts_.resize(std::max(verdicts_.size(), function.id + 1));
  std::optional<bool>& verdict = verdicts_[function.id];
  if (!verdict) {
    functions_seen_.insert(function.name);
    const auto is_named_by = [&](const std::string& pattern) { return matches_glob(pattern, function.name); };
    verdict = (functions_.empty() || std::ranges::any_of(functions_, is_named_by)) &&
              std::ranges::none_of(ignored_, is_named_by);
  }
  return *verdict;
}

bool Filter::passes_thread(uint32_t thread) {
  last_thread_ = std::max(last_thread_, thread);
  return threads_.empty() || threads_.contains(thread);
}

bool Filter::names_handle(const Value& value) {
  bool is_named = false;
  for (const Value& item : value.items) is_named |= names_handle(item);
  if (!value.object) return is_named;
  const std::string name = name_of(value.object);
  for (const std::string& handle : handles_) {
    if (strcasecmp(handle.c_str(), name.c_str()) != 0 && handle != value.object.label) continue;
    handles_found_.insert(handle);
    is_named = true;
  }
  return is_named;
}

bool Filter::passes_call(const Call& call) {
  bool has_handle = handles_.empty();
  if (!has_handle) {
    has_handle = names_handle(call.returned);
    for (const Value& argument : call.arguments) has_handle |= names_handle(argument);
  }
  const bool is_picked = passes_function(*call.function) && has_handle && passes_thread(call.thread);
  if (is_picked && call.awaits_execution) awaited_.insert(call.number);
  return is_picked && (!only_failed_ || call.has_failed());
}

bool Filter::passes(const Event& event) {
  if (passes_all()) return true;
  if (const Call* call = ended_call(event)) return passes_call(*call);
  if (const auto* command = std::get_if<Execution>(&event))
    return awaited_.erase(command->call) != 0 && (!only_failed_ || command->status < 0);
  if (const auto* step = std::get_if<Step>(&event))
    return passes_thread(step->thread) && functions_.empty() && handles_.empty() && !only_failed_;
  const auto* started = std::get_if<ThreadStarted>(&event);
  return started && passes_thread(started->thread);
}

void Filter::refuse_unknown_names() const {
  std::vector<std::string> known(functions_seen_.begin(), functions_seen_.end());
  if (!functions_.empty() || !ignored_.empty()) {
    for (const api::Function& function : api::functions()) known.push_back(function.name);
  }
  for (const auto* patterns : {&functions_, &ignored_}) {
    for (const std::string& pattern : *patterns) {
      if (std::ranges::any_of(known, [&](const auto& name) { return matches_glob(pattern, name); })) continue;
      throw std::runtime_error(
          fmt::format("unknown function '{}'{}", pattern, base::did_you_mean(pattern, known)));
    }
  }
  for (const std::string& handle : handles_) {
    if (handles_found_.contains(handle)) continue;
    throw std::runtime_error(
        fmt::format("no call names '{}'; a handle is written like buffer#3, or is a kernel's name", handle));
  }
  if (!threads_.empty() && *threads_.rbegin() > last_thread_)
    throw std::runtime_error(
        fmt::format("there is no thread {}; the last is {}", *threads_.rbegin(), last_thread_));
}

}  // namespace ocltst::trace

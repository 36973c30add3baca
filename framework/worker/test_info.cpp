#include "test_info.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <unordered_set>

#include <ocltst/base/text.hpp>
#include <ocltst/protocol/capped_text.hpp>

namespace ocltst::worker {
namespace {

// A later version may add members, but every struct has at least those of version 1.
template <typename Struct>
const Struct& whole(const Struct* given, const char* type, size_t least = sizeof(Struct)) {
  if (given == nullptr || given->size < least) {
    throw std::runtime_error(fmt::format("an {} is missing, or its `size` is not set", type));
  }
  return *given;
}

std::string checked_text(const char* text, const char* role) {
  std::string name = text == nullptr ? "" : text;
  if (!std::ranges::all_of(name, protocol::is_name_character)) {
    throw std::runtime_error(
        fmt::format("the {} '{:.80}' may hold only letters, digits and _.+-", role, name));
  }
  return name;
}

std::string checked_name(std::string name, const char* role) {
  if (name.empty() || name.size() > protocol::max_name_length || name == "." || name == "..") {
    throw std::runtime_error(fmt::format("the {} '{:.80}' must have 1 to {} characters, and not be . or ..",
                                         role, name, protocol::max_name_length));
  }
  return name;
}

protocol::Explanation read_explanation(const ocltst_explanation& given) {
  const auto text = [](const char* words) { return protocol::capped(words == nullptr ? "" : words); };
  return {text(given.rule), text(given.cause), text(given.extension), given.severity, given.use};
}

void append_block(protocol::TestInfo& test, const ocltst_block& block, uint64_t room) {
  const uint64_t earlier = test.block_ends.empty() ? 0 : test.block_ends.back();
  uint64_t count = 1;
  const auto require_room = [&] {
    if (earlier + count <= room) return;
    throw std::runtime_error(fmt::format("test {} takes the module past the limit of {} sub-tests", test.name,
                                         protocol::max_subtests_per_module));
  };
  require_room();
  auto& axes = test.blocks.emplace_back();
  for (const ocltst_axis* given : std::span(block.axes, block.axis_count)) {
    const ocltst_axis& axis = whole(given, "ocltst_axis");
    if (axis.label_count == 0) throw std::runtime_error(fmt::format("test {} has an empty axis", test.name));
    count *= axis.label_count;
    require_room();
    auto& labels = axes.emplace_back();
    labels.reserve(axis.label_count);
    for (const char* label : std::span(axis.labels, axis.label_count)) {
      labels.push_back(checked_text(label, "label"));
    }
  }
  test.block_ends.push_back(earlier + count);
}

// Sorts hashes, since a set of a million labels would cost more memory than the whole run.
void require_usable_labels(const protocol::TestInfo& test) {
  std::vector<std::pair<size_t, uint32_t>> hashes;
  hashes.reserve(test.subtest_count());
  const auto key = [&](uint32_t number) { return base::lower_case(test.label_of(number)); };
  for (uint32_t number = 0; number < test.subtest_count(); ++number) {
    hashes.emplace_back(std::hash<std::string>()(checked_name(key(number), "label")), number);
  }
  std::ranges::sort(hashes);
  const auto twin = std::ranges::adjacent_find(hashes, [&](const auto& left, const auto& right) {
    return left.first == right.first && key(left.second) == key(right.second);
  });
  if (twin == hashes.end()) return;
  throw std::runtime_error(fmt::format("sub-tests {} and {} of {} are both labelled '{}'", twin[0].second,
                                       twin[1].second, test.name, test.label_of(twin->second)));
}

}  // namespace

protocol::TestInfo read_test_info(const ocltst_test_info& test, uint64_t room) {
  whole(&test, "ocltst_test_info", offsetof(ocltst_test_info, params));
  protocol::TestInfo info{.name = checked_name(checked_text(test.name, "test name"), "test name"),
                          .timeout_seconds = test.timeout_seconds,
                          .alone = (test.flags & OCLTST_TEST_ALONE) != 0,
                          .needs_gl = (test.flags & OCLTST_TEST_NEEDS_GL) != 0};
  if (!std::isfinite(test.timeout_seconds) || test.timeout_seconds < 0) {
    throw std::runtime_error(fmt::format("test {} has a time-out of {} s", info.name, test.timeout_seconds));
  }
  for (const char* tag : std::span(test.tags, test.tag_count)) {
    info.tags.push_back(base::lower_case(checked_name(checked_text(tag, "tag"), "tag")));
  }
  if (test.size > offsetof(ocltst_test_info, explanation) && test.explanation != nullptr)
    info.explanation = read_explanation(whole(test.explanation, "ocltst_explanation"));
  info.lists_params =
      (test.flags & OCLTST_TEST_LISTS_PARAMS) != 0 && test.size > offsetof(ocltst_test_info, params);
  for (const char* const* key = info.lists_params ? test.params : nullptr; key && *key; ++key)
    info.params.emplace_back(*key);
  for (const ocltst_block* block : std::span(test.blocks, test.block_count)) {
    append_block(info, whole(block, "ocltst_block"), room);
  }
  if (info.blocks.empty()) append_block(info, {.size = sizeof(ocltst_block)}, room);
  return info;
}

void require_usable_ids(const std::vector<protocol::TestInfo>& tests) {
  std::unordered_set<std::string> names;
  for (const auto& test : tests) {
    if (!names.insert(base::lower_case(test.name)).second) {
      throw std::runtime_error(fmt::format("two tests are named {}", test.name));
    }
    require_usable_labels(test);
  }
}

}  // namespace ocltst::worker

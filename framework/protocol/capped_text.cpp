#include <fmt/core.h>

#include <utility>

#include <ocltst/protocol/capped_text.hpp>

namespace ocltst::protocol {

void CappedText::append(std::string_view text) {
  const auto first = text.substr(0, kept_at_each_end - start_.size());
  start_ += first;
  end_ += text.substr(first.size());
  if (end_.size() > kept_at_each_end) {
    left_out_ += end_.size() - kept_at_each_end;
    end_.erase(0, end_.size() - kept_at_each_end);
  }
}

std::string CappedText::take() {
  auto [start, end, left_out] = std::exchange(*this, {});
  return left_out == 0 ? start + end : fmt::format("{}\n[{} bytes left out]\n{}", start, left_out, end);
}

std::string capped(std::string_view text) {
  CappedText kept;
  kept.append(text);
  return kept.take();
}

}  // namespace ocltst::protocol

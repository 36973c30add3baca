// Reads the value of a key word by word. What it cannot read throws std::invalid_argument.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ocltst::kerneltests {

class Words {
 public:
  explicit Words(std::string_view text);

  bool empty() const { return rest_.empty(); }
  // The next word, or "" at the end. A bracket is a word of its own.
  std::string_view peek() const;
  // Takes the next word if it is `keyword`, in any letter case.
  bool accept(std::string_view keyword);

  // `what` is what the error says is missing.
  std::string_view take(std::string_view what);
  uint64_t take_count(std::string_view what);
  bool take_truth();
  void expect(std::string_view keyword);
  void expect_end() const;

  [[noreturn]] void reject(std::string_view wanted) const;

 private:
  std::string_view rest_;
};

}  // namespace ocltst::kerneltests

// A preprocessed source as ocltst and its editor pass it between them, and the changes that can be made to
// it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ocltst::reduce {

// A whole #pragma is one token.
struct Token {
  std::string text;
  uint32_t id = 0;  // It outlasts edits, and a copy has that of its original. A new token has 0 at first.

  bool is_pragma() const { return text.starts_with('#'); }
};

using Tokens = std::vector<Token>;

// Of positions among tokens.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool operator==(const Range&) const = default;
  uint32_t size() const { return end - begin; }
  bool holds(Range other) const { return begin <= other.begin && other.end <= end; }
};

// Its range is never empty, so that two splices at one place always overlap.
struct Splice {
  Range range;
  Tokens tokens;
};

struct Edit {
  std::string key;  // The same for the same edit of a later draft.
  double risk = 0;  // That it spoils the failure, even if nothing in `lost` is needed.
  double gain = 0;  // About as many tokens as it saves.
  std::vector<Splice> splices;
  std::vector<Range> lost;  // What it takes out for good, with all that only this used.
};

struct KernelParameter {
  uint32_t id = 0;   // Of its name.
  std::string type;  // Such as "float4", of a value or of what it points to. Empty for any other.
};

struct Draft {
  Tokens tokens;
  std::vector<KernelParameter> parameters;
  std::string error;  // Clang's first.
  // Of behaviour that may be undefined, each as "-Wname: text".
  std::vector<std::string> warnings;
  std::string guarded;  // The same program, but that it prints a line for each invalid operation on numbers.
};

inline constexpr std::string_view guard_prefix = "ocltst finds ";

// The tokens that some edits touch.
class Claims {
 public:
  explicit Claims(size_t tokens) : is_taken_(tokens) {}

  bool are_free(const Edit& edit) const;
  // Does nothing and gives false if they are not.
  bool take(const Edit& edit);

 private:
  std::vector<bool> is_taken_;
};

// Leaves out an edit that overlaps an earlier one.
Tokens edited(const Tokens& tokens, std::span<const Edit> edits);

// A statement a line.
std::string text_of(const Tokens& tokens);

}  // namespace ocltst::reduce

// Turns a recorded call's arguments into operands, as its row describes them.
#pragma once

#include <map>

#include <ocltst/replay/script/script.hpp>
#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::replay {

// Says why a call cannot be replayed.
struct Unreplayable : std::runtime_error {
  using runtime_error::runtime_error;
};

// What was attached to a call before it returned.
struct Attached {
  api::HostRows rows;
  std::optional<capture::Shape> shape;
  std::map<size_t, Index> sent;          // By position.
  std::map<size_t, Index> kernel_names;  // By the kernel's place.
  Index whole_source = none;
};

class Operands {
 public:
  explicit Operands(Script& script) : script_(script) {}

  // All but its callback and user data. Throws Unreplayable.
  std::vector<Operand> of(const trace::Call& call, const Attached& attached);
  Operand of(const trace::Call& call, size_t position, const Attached& attached);

  // The variable of an object that a call has made.
  Index define(const trace::Value& value, api::Type type);
  Index add_block(Variable block);
  Index add_data(trace::Data data);
  Operand scratch(uint64_t size);

  // For SVM, and for what a read has yet to fill. Until the range is forgotten or a new one overlaps it, a
  // pointer into it stands for that place in the variable.
  void remember_range(api::Word start, uint64_t size, Operand place);
  void forget_range(api::Word start, Index variable);

 private:
  struct Range {
    uint64_t size;
    Operand place;
  };

  using Ranges = std::map<api::Word, Range, std::greater<>>;

  // The last of those that overlap the bytes, or the end.
  Ranges::const_iterator overlapping(api::Word start, uint64_t size) const;
  std::optional<Operand> in_svm(api::Word address) const;
  std::optional<Operand> in_pending_read(api::Word address, const api::HostRows& rows) const;
  Operand scalar(const trace::Value& value, api::Type type);
  Operand host_memory(const trace::Call& call, size_t position, const Attached& attached);
  Operand output(const trace::Call& call, size_t position);
  Operand stored(const trace::Call& call, size_t position);
  Operand properties(const trace::Value& record, const api::Parameter& parameter);
  Operand structure(const trace::Value& record, const api::Function& row);

  Script& script_;
  std::map<std::pair<std::string_view, uint64_t>, Index> objects_;
  Ranges ranges_;
  uint64_t block_count_ = 0;
};

}  // namespace ocltst::replay

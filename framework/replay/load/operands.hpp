// Turns a recorded call's arguments into operands, as its row describes them.
#pragma once

#include <map>

#include <ocltst/common/range_map.hpp>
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
  Index cleared = none;
  std::vector<std::pair<api::Word, Index>> host_writes;  // Each address, and its data.
};

inline constexpr std::string_view unknown_pointer = "it is given a pointer that no replayed call made";

bool asks_for_device_address(const trace::Call& call);
// Whether it tells a kernel of memory that is none of its arguments.
bool lists_addresses(const trace::Call& call);

class Operands {
 public:
  Operands(Script& script, bool is_literal) : script_(script), is_literal_(is_literal) {}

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

  std::optional<Operand> in_svm(api::Word address) const;
  // Whether there has been any SVM, or a buffer's address.
  bool has_addresses() const { return has_addresses_; }
  // The output for a query of a buffer's address. What the answer holds then stands for places in it.
  Operand device_address_of(Index buffer, std::string_view answer);

 private:
  std::optional<Operand> in_buffer(api::Word address) const;
  std::optional<Operand> pointed_to(api::Word address) const;
  // Stored bytes, with each address in them as its place.
  Operand relocated(Operand stored, bool is_all_addresses) const;
  std::optional<Operand> in_pending_read(api::Word address, const api::HostRows& rows) const;
  Operand scalar(const trace::Value& value, api::Type type);
  // For a literal script: what stands for an address that no call gave.
  std::optional<Operand> made_up(const trace::Call& call, size_t position);
  Operand host_memory(const trace::Call& call, size_t position, const Attached& attached);
  Operand output(const trace::Call& call, size_t position);
  Operand stored(const trace::Call& call, size_t position);
  // A value that needs nothing else of its call.
  Operand plain(const trace::Value& value, const api::Parameter& parameter);
  Operand properties(const trace::Value& record, const api::Parameter& parameter);
  Operand structure(const trace::Value& record, const api::Function& row);

  // structs.cpp
  Operand sync_points(const trace::Call& call, size_t position);
  Operand structs(const trace::Call& call, const api::Parameter& parameter, const trace::Value& value);
  Operand member(const trace::Call& call, const api::Function& row, const trace::Value& record,
                 size_t position);

  Script& script_;
  bool is_literal_;
  std::map<std::pair<std::string_view, uint64_t>, Index> objects_;
  common::RangeMap<Operand> ranges_;
  common::RangeMap<Index> device_addresses_;
  bool has_addresses_ = false;
  std::map<std::pair<api::Word, api::Word>, Index> sync_points_;  // By command buffer and number.
  uint64_t block_count_ = 0;
};

}  // namespace ocltst::replay

// Writes a call of any function, as its row describes it: one record on entering, another on leaving.
#pragma once

#include <ocltst/api/call.hpp>

#include "stream.hpp"

namespace ocltst::trace {

class RecordedCall {
 public:
  enum class Kind { call, callback };

  // Writes the arguments. Where the program left out errcode_ret, or the size of an answer, `call` is then
  // changed to ask for it.
  RecordedCall(Stream& stream, api::Call& call, Kind kind = Kind::call);
  RecordedCall(const RecordedCall&) = delete;
  RecordedCall& operator=(const RecordedCall&) = delete;
  ~RecordedCall() { --stream_.depth_; }

  CallId id() const { return {stream_.number_, serial_}; }
  // Whether it is made inside a callback, or is one that runs inside a call.
  bool is_nested() const { return stream_.depth_ > 1; }

  // Writes the result and the outputs.
  void leave(bool awaits_execution = false);

  // The number of elements in an array: for an output, after the call, of those that it filled.
  size_t length_of(const api::Parameter& parameter) const;

 private:
  Stream::Known& recall(const api::Function& function);
  Stream::Known& learn(const api::Function& function);
  char* put_pointee(char* at, size_t position);
  char* put_blocks(char* at, size_t position);
  void ask_for_what_is_left_out();

  Stream& stream_;
  api::Call& call_;
  Stream::Known& known_;
  uint64_t serial_;
  uint32_t lent_positions_ = 0;  // A bit for each argument that points into `lent_`.
  std::array<api::Word, api::max_parameters> lent_;
};

}  // namespace ocltst::trace

// Turns a call's words and bytes into values, as its row and the types of queries say.
#pragma once

#include <ocltst/api/value_types.hpp>

#include "input_file.hpp"
#include "objects.hpp"

namespace ocltst::trace {

class ValueDecoder {
 public:
  ValueDecoder(InputFile& file, Objects& objects) : file_(file), objects_(objects) {}

  Value argument(const Call& call, size_t position);
  Value result(const Call& call, api::Word word);

 private:
  // One value, which its parameter says the call has made if `maker` is given.
  Value scalar(api::ValueType type, api::Word word, const api::Function* maker = nullptr);
  Value element(api::ValueType type, std::string_view bytes, const api::Function* maker);
  Value typed(api::ValueType type, std::string_view bytes, const api::Function* maker = nullptr);
  // A blob is loaded only if it fits into `room`, which it then takes up.
  Value pointee(const Call& call, const api::Parameter& parameter, const Data& data, uint64_t& room);
  Value answer(const Call& call, std::string_view bytes, bool is_output);
  Value kernel_argument(std::string_view bytes);
  Value properties(std::string_view group, std::string_view bytes);
  Value image_description(std::string_view bytes);

  InputFile& file_;
  Objects& objects_;
};

}  // namespace ocltst::trace

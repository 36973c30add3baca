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

  // A row of the file's, which lasts as long as this.
  void learn_struct(const api::Function& row) { structs_[row.name] = &row; }

 private:
  // The data of one argument, which a struct and all that it points to take in turn.
  struct Pieces {
    const Call& call;
    size_t position;
    size_t next = 0;
    size_t structs = 0;
    uint64_t room = max_argument_size;  // For blobs, which are loaded only while they fit.

    const Data* take();
  };

  Value scalar(api::ValueType type, api::Word word, bool is_made = false);
  Value element(api::ValueType type, std::string_view bytes, bool is_made);
  Value typed(api::ValueType type, std::string_view bytes, bool is_made = false);
  std::optional<std::string> bytes_in(const Data& data, uint64_t& room);
  // `owner` is a call, or the members of a struct.
  Value pointee(const api::Call& owner, size_t position, const Data& data, uint64_t& room);
  Value answer(const api::Call& owner, std::string_view bytes, bool is_output);
  Value kernel_argument(std::string_view bytes);
  Value properties(std::string_view group, std::string_view bytes);
  Value flat_struct(api::Type type, std::string_view bytes);

  // structs.cpp
  Value member(const api::Call& owner, size_t position, Pieces& pieces, size_t depth);
  Value structs(const api::Parameter& parameter, Pieces& pieces, size_t depth);

  std::map<std::string, const api::Function*> structs_;
  InputFile& file_;
  Objects& objects_;
};

}  // namespace ocltst::trace

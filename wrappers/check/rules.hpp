// What a row of the table means to check, worked out once for each function.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <ocltst/api/table.hpp>

namespace ocltst::check {

// What a row cannot say, and the names of OpenCL and its extensions do.
enum class Action {
  none,
  share,    // Makes a memory object that must be acquired.
  acquire,  // Acquires such objects.
  hand_back,
  map_svm,
  unmap,
  set_argument,
  clone,
  query_address,
};

struct Rules {
  explicit Rules(const api::Function& function);

  Action action = Action::none;
  bool is_command = false;
  std::vector<size_t> inputs;   // Parameters that name objects.
  std::vector<size_t> outputs;  // Parameters that receive objects.
  bool returns_object = false;
  std::optional<size_t> callback;
  std::optional<size_t> user_data;
  std::optional<size_t> answer;  // Of an info query.
};

// "buffer", "queue", or a vendor's KIND.
std::string_view noun_of(const api::Function& maker, const api::Parameter& made);

// The error with which a driver refuses an invalid object in this parameter.
int32_t refusal_of(const api::Function& function, const api::Parameter& parameter);

// Whether a function that no row describes may, by its name, make objects of this type.
bool may_make(std::string_view function, api::Type type);

}  // namespace ocltst::check

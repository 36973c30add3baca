// What a row of the table means to check, worked out once for each function.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <ocltst/api/table.hpp>

namespace ocltst::check {

struct Rules {
  explicit Rules(const api::Function& function);

  size_t counted_as;            // The id of the first row of its name.
  std::vector<size_t> outputs;  // Parameters that receive objects.
  bool returns_object = false;
  bool unmaps = false;
};

// Whether the parameter names objects that check follows.
bool is_object(const api::Parameter& parameter);

// "buffer", "queue", or a vendor's KIND.
std::string_view noun_of(const api::Parameter& made);

// The error with which a driver refuses an invalid object of this type in the parameter, which may be a
// member of a struct.
int32_t refusal_of(const api::Function& function, const api::Parameter& parameter, api::Type given);

// Whether a function that no row describes may, by its name, make objects of this type, or set a kernel's
// arguments.
bool may_make(std::string_view function, api::Type type);
bool may_set_arguments(std::string_view function);

}  // namespace ocltst::check

// What a function's row says about the faults that fit it. A vendor's rows are read the same way.
#pragma once

#include <CL/cl.h>

#include <optional>

#include <ocltst/api/call.hpp>
#include <ocltst/api/function_id.hpp>

namespace ocltst::fault {

bool is(const api::Call& call, api::FunctionId id);

// The position of the first parameter of a type.
std::optional<size_t> first_of(const api::Function& function, api::Type type);

// The position of the parameter that names what an info query asks for.
std::optional<size_t> query_position(const api::Function& function);

// The position of the event that a command gives back.
std::optional<size_t> event_position(const api::Function& function);

bool reports_status(const api::Function& function);

bool is_address_query(const api::Function& function);

// Whether the function writes an answer through the parameter: not an object, a status or a needed length.
bool is_answer(const api::Function& function, size_t position);

// The argument for the parameter `name`, or 0 if there is no such parameter.
api::Word argument(const api::Call& call, std::string_view name);

template <typename Handle>
Handle handle(const api::Call& call, size_t position) {
  return reinterpret_cast<Handle>(call.arguments[position]);
}

}  // namespace ocltst::fault

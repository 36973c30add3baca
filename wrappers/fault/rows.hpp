// What a function's row says about the faults that fit it. A vendor's rows are read the same way.
#pragma once

#include <CL/cl.h>

#include <optional>

#include <ocltst/api/call.hpp>

namespace ocltst::fault {

using api::Effect;
using api::Part;

// The position of the parameter that names what an info query asks for.
std::optional<size_t> query_position(const api::Function& function);

bool reports_status(const api::Function& function);

// Whether it allocates SVM or USM, of a size that can be changed.
bool allocates_by_size(const api::Function& function);

// The first argument, if it is one of this type; else 0.
api::Word subject_of(const api::Call& call, api::Type type);

// Whether the function writes an answer through the parameter: not an object, a status, a needed length,
// or what names a recorded command.
bool is_answer(const api::Function& function, size_t position);

}  // namespace ocltst::fault

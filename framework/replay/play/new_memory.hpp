// Gives new memory known contents.
#pragma once

#include <ocltst/api/call.hpp>
#include <ocltst/replay/script/script.hpp>

namespace ocltst::replay {

// Before a call: if it makes a buffer or an image with no contents, it now copies them from `contents`.
void fill_new_object(const Script& script, const Step& step, api::Call& call, char byte,
                     std::string& contents);

// After a call: fills the SVM or USM that it has made, if any.
void fill_new_allocation(const api::Call& call, char byte, cl_device_id device,
                         const cl_icd_dispatch& driver);

}  // namespace ocltst::replay

#include "in_order.hpp"

#include <CL/cl.h>

namespace ocltst::override {
namespace {

// A queue on the device cannot be in order.
api::Word in_order_flags(api::Word flags) {
  return (flags & CL_QUEUE_ON_DEVICE) != 0 ? flags
                                           : flags & ~api::Word{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE};
}

}  // namespace

void make_in_order(api::Call& call, std::vector<api::Word>& storage) {
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    const api::Parameter& parameter = call.function.parameters[position];
    api::Word& argument = call.arguments[position];
    if (parameter.is_indirect() || argument == 0) continue;
    if (parameter.type == api::Type::flags && parameter.group == "queue_flags") {
      argument = in_order_flags(argument);
    } else if (parameter.type == api::Type::properties && parameter.group == "queue_properties") {
      for (const auto* pair = call.pointer<const api::Word>(position); pair[0] != 0; pair += 2)
        storage.insert(storage.end(),
                       {pair[0], pair[0] == CL_QUEUE_PROPERTIES ? in_order_flags(pair[1]) : pair[1]});
      storage.push_back(0);
      argument = reinterpret_cast<api::Word>(storage.data());
      return;
    }
  }
}

}  // namespace ocltst::override

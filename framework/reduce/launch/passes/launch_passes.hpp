// Each file here offers the search one kind of smaller launch.
#pragma once

#include "../source.hpp"

namespace ocltst::reduce {

using LaunchPass = void(LaunchSearch& search, Source& source);

LaunchPass take_out_items, take_out_dimensions, take_out_options, shrink_memories, shrink_source,
    make_values_plain;

}  // namespace ocltst::reduce

// Reads and writes memory on behalf of ocltst, whatever the program may do with it itself.
#pragma once

#include <span>

#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::capture {

// Nothing if the driver does not tell, and for a pipe.
std::optional<Shape> shape_of(cl_mem object, const cl_icd_dispatch& driver);

// Both block, and say whether they succeeded. An image's rows have no padding.
bool read_extent(const Extent& extent, std::span<char> bytes, cl_command_queue queue,
                 const cl_icd_dispatch& driver);
bool write_extent(const Extent& extent, std::string_view bytes, cl_command_queue queue,
                  const cl_icd_dispatch& driver);

}  // namespace ocltst::capture

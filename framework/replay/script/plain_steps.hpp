// Calls that ocltst adds to a script by itself.
#pragma once

#include "script.hpp"

namespace ocltst::replay {

inline const Operand null_operand = number_operand(0, "NULL");

// It must succeed. Operands that are left off are NULL.
Step call_step(std::string_view function, std::vector<Operand> operands, Index result = none);

Operand sizes_operand(std::span<const uint64_t> sizes);
Operand constant_operand(std::string_view group, uint64_t value);

// Makes a buffer or an image, whose variable it describes.
Step creation_step(Script& script, Index object, const Operand& context, const Operand& flags,
                   const capture::Shape& shape, const Operand& host = null_operand);

enum class Direction : uint8_t { to_device, to_host };

// Between a block and all of an object. It blocks.
Step transfer_step(Direction direction, const Operand& queue, Index object, Index block,
                   const capture::Extent& extent);

// Compares the block with the data, after the step at `leader` has filled it.
Step expectation_step(const Script& script, Index leader, Index block, Index data);

}  // namespace ocltst::replay

#pragma once

#include <memory>

#include <ocltst/sdk/detail/instance.hpp>

#include "catalogue.hpp"

namespace ocltst::kerneltests {

// The sub-test for the file's label with that number.
std::unique_ptr<Instance> make_subtest(const ListedFile& file, size_t number);

}  // namespace ocltst::kerneltests

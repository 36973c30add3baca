// What the specification requires of each sub-group and work-group function.
#pragma once

#include <string>

#include "functions.hpp"

std::string rule_of(const Function& function);

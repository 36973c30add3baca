// Lets a process prove that it has the device which another one chose. Numbers cannot: when a driver or a
// device goes away, the next takes its number. The drivers are asked directly, so no wrapper sees or changes
// the answers. The keys hold on one machine, for one build of ocltst.
#pragma once

#include <CL/cl.h>

#include <cstdint>

#include <ocltst/identity/libraries.hpp>

namespace ocltst::identity {

Library driver_of(cl_platform_id platform);

// Of the driver's build and the platform's name. Starts no device.
uint64_t key_of(cl_platform_id platform);

// Also of the device's name and UUID. Twins that have no UUID keep their keys only while all are there.
uint64_t key_of(cl_platform_id platform, cl_device_id device);

}  // namespace ocltst::identity

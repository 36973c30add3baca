// The environments in which a test program is listed and run.
#pragma once

#include <ocltst/abi/module.h>
#include <ocltst/process/session_folder.hpp>
#include <ocltst/protocol/program_host.hpp>

#include "catalogue.hpp"

namespace ocltst::programs {

// In a session's folder.
inline constexpr const char* cts_report = "cts.json";
inline constexpr const char* googletest_report = "googletest.xml";
inline constexpr const char* private_tmp = "tmp";

runner::Environment listing_environment(const protocol::ProgramHost& worker,
                                        const std::filesystem::path& program);

runner::Environment running_environment(const protocol::ProgramHost& worker, const ocltst_host& host,
                                        const ListedTest& test, const runner::SessionFolder& session);

// Such as CL_DEVICE_TYPE_GPU.
std::string device_type_of(const ocltst_host& host);

}  // namespace ocltst::programs

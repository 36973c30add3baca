// Decides how a device runs tests that need GL. Only trying tells: drivers share without listing the
// extension, and accept a GL context that they cannot share with.
#pragma once

#include <string>

#include <ocltst/protocol/messages.hpp>
#include <ocltst/results/records.hpp>

namespace ocltst::runner {

struct GlPlan {
  enum class Way { native, emulated, skip };
  Way way = Way::skip;
  protocol::GlKind kind = protocol::GlKind::none;
  std::string description;  // For the user; the reason for a skip.
};

// Probes the device in throwaway workers, as far as options.gl and options.gl_sharing leave a choice.
GlPlan plan_gl(const results::Device& device, const results::RunOptions& options);

// Whether the user has put the wrapper that emulates sharing into the chain.
bool has_glshare(const std::vector<std::string>& wrappers);

}  // namespace ocltst::runner

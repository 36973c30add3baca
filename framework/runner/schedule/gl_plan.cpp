#include "gl_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <ocltst/base/text.hpp>
#include <ocltst/process/installation.hpp>

#include "device_health.hpp"
#include "scheduler.hpp"

namespace ocltst::runner {
namespace {

constexpr const char* probe_file = "libglprobe.so";

// One try with one kind of GL context. The probe module reports each stage that it reaches as a measurement,
// so what it learnt outlasts a crash.
class Probe final : private JobObserver {
 public:
  Probe(const results::Device& device, protocol::GlKind gl, const results::RunOptions& options) : kind(gl) {
    const results::RunOptions patient{.timeout_seconds = driver_patience(options.timeout_seconds)};
    const auto catalogue = list_modules({{installed(probe_file), "the GL probe"}}, patient);
    if (catalogue.modules.empty()) throw WorkerLost(catalogue.problems.front());
    const Setting setting{.device = device, .configuration = {.driver = options.driver}, .gl = gl};
    const Job job{{&catalogue.modules.front()}, &setting};
    const Rules rules{.timeout_seconds = patient.timeout_seconds};
    try {
      run_jobs({job}, rules, *this);
    } catch (const DeviceMissing& missing) {
      const Revival revival =
          revive(setting, options, fmt::format("cannot try GL on {}: {}", device.name, missing.what()));
      if (!revival.answers) throw DeviceMissing(revival.story);
      run_jobs({job}, rules, *this);
    }
  }

  bool reached(std::string_view stage) const {
    return std::ranges::any_of(result_.measurements,
                               [&](const auto& measured) { return measured.name == stage; });
  }
  std::string name() const { return kind == protocol::GlKind::egl ? "EGL" : "GLX"; }
  std::string account() const { return fmt::format("{}: {}", name(), result_.message); }

  protocol::GlKind kind;

 private:
  void finished(const Job& /*job*/, results::Result result) override { result_ = std::move(result); }
  // The tests themselves will meet, and report, a driver that cannot shut down.
  void had_problem(const Job* /*last*/, results::Problem /*problem*/) override {}

  results::Result result_;
};

std::vector<protocol::GlKind> kinds_allowed(const results::RunOptions& options) {
  if (options.gl == "egl") return {protocol::GlKind::egl};
  if (options.gl == "glx") return {protocol::GlKind::glx};
  return {protocol::GlKind::egl, protocol::GlKind::glx};
}

GlPlan emulate(const Probe& probe) {
  return {
      GlPlan::Way::emulated, probe.kind,
      fmt::format("emulated by glshare over {}, which tests the driver's images and kernels, not its sharing",
                  probe.name())};
}

GlPlan skip(std::string_view why, const std::vector<Probe>& probes) {
  std::vector<std::string> accounts;
  std::ranges::transform(probes, std::back_inserter(accounts), &Probe::account);
  return {.description = fmt::format("{} ({})", why, fmt::join(accounts, "; "))};
}

}  // namespace

GlPlan plan_gl(const results::Device& device, const results::RunOptions& options) {
  if (!std::filesystem::exists(installed(probe_file)))
    return {.description = "this ocltst was built without GL"};
  const bool must_emulate = options.gl_sharing == "emulated" || has_glshare(options.wrappers);
  std::vector<Probe> probes;
  for (const auto kind : kinds_allowed(options)) {
    const Probe& probe = probes.emplace_back(device, kind, options);
    if (must_emulate && probe.reached("context")) return emulate(probe);
    if (probe.reached("shared")) return {GlPlan::Way::native, kind, "native, over " + probe.name()};
  }
  const auto usable =
      std::ranges::find_if(probes, [](const Probe& probe) { return probe.reached("context"); });
  if (usable == probes.end()) return skip("no GL context can be made", probes);

  // Emulation must never hide a driver that claims the extension and gets it wrong.
  for (const Probe& probe : probes) {
    if (!probe.reached("listed") || probe.reached("no_device")) continue;
    return {GlPlan::Way::native, probe.kind,
            "native, since the driver lists it, though a try failed (" + probe.account() + ")"};
  }
  if (usable->reached("listed")) {
    return skip("the driver lists cl_khr_gl_sharing, but reports no device for any GL context here", probes);
  }
  return options.gl_sharing == "native" ? skip("the driver does not share with GL", probes)
                                        : emulate(*usable);
}

bool has_glshare(const std::vector<std::string>& wrappers) {
  return std::ranges::any_of(wrappers, [](const std::string& wrapper) {
    const auto name =
        base::lower_case(std::filesystem::path(wrapper.substr(0, wrapper.find(':'))).filename().string());
    return name == "glshare" || name == "libglshare.so";
  });
}

}  // namespace ocltst::runner

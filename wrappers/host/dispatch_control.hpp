// How a worker steers the dispatch library that it has opened. Both come from one build, so this is not
// part of the stable interface.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <ocltst/api/note_kind.hpp>

struct _cl_icd_dispatch;  // NOLINT(bugprone-reserved-identifier)
struct ocltst_expectation;
struct ocltst_gl_call;

namespace ocltst::api {

struct Note {
  NoteKind kind = NoteKind::record;
  std::string wrapper;
  std::string text;
  std::string code{};  // See note_codes.hpp.
  std::string data{};
  std::string source{};  // The wrapper as typed after --wrap, which tells two of one name apart.

  bool is_shown() const { return code.empty() || !text.empty(); }
};

// Called from any thread.
using NoteSink = std::function<void(const Note& note)>;

class DispatchControl {
 public:
  // Opens the real loader and chains `wrappers`, each as typed after --wrap, the first nearest the caller.
  // The flight recorder writes to the file `recorder_fd`. Called once, before any CL call. Throws
  // std::runtime_error, with a message for the user, on a missing loader or a bad wrapper or setting.
  virtual void start(const std::vector<std::string>& wrappers, int recorder_fd, NoteSink notes) = 0;

  // For the worker's own calls, which wrappers that watch or disturb calls do not see.
  virtual const _cl_icd_dispatch& own_calls() = 0;

  // The absolute path of the real loader.
  virtual std::string loader_path() = 0;

  // Whether a wrapper that watches or disturbs calls, or any foreign layer, is in the chain. Then nothing
  // may be kept from one sub-test to the next.
  virtual bool is_watched() = 0;

  // Empties the flight recorder and tells the wrappers. `folder` is for their files, and may not exist yet.
  virtual void begin_subtest(const char* id, const char* folder) = 0;
  virtual void step(const char* name) = 0;
  virtual void failure(const ocltst_expectation* expectation) = 0;
  virtual void gl_call(const ocltst_gl_call* call) = 0;
  virtual void end_subtest() = 0;

  // Whether a command other than a marker, a barrier or a wait was enqueued since begin_subtest.
  virtual bool has_seen_work() = 0;
  // How many calls of this thread have made, built or queried an object other than a platform or a device.
  virtual uint64_t object_calls() = 0;

 protected:
  ~DispatchControl() = default;
};

// The dispatch library exports a function of this name and type.
inline constexpr const char* dispatch_control_symbol = "ocltst_dispatch_control";
using GetDispatchControl = DispatchControl&();

}  // namespace ocltst::api

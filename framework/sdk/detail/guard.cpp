// Reports an exception before it unwinds anything, and tells whether throwing is safe.
#include <dlfcn.h>
#include <unwind.h>

#include <exception>
#include <typeinfo>
#include <utility>

#include <ocltst/sdk/record.hpp>

namespace ocltst::detail {
namespace {

struct Guard {
  Record* record = nullptr;
  uintptr_t frame = 0;
};

thread_local Guard innermost_guard;

std::string describe_exception(Record& record, const std::exception* exception) {
  if (const auto* failed = dynamic_cast<const cl::BuildError*>(exception)) {
    std::string log;
    for (const auto& [device, text] : failed->getBuildLog()) log += text;
    return record.describe_build(failed->what(), failed->err(), log);
  }
  if (const auto* failed = dynamic_cast<const cl::Error*>(exception)) {
    record.tell_expected_codes(failed->err(), {CL_SUCCESS}, failed->what());
    return fmt::format("{} returned {}", failed->what(), error_name(failed->err()));
  }
  return fmt::format("uncaught exception: {}", exception ? exception->what() : "not a std::exception");
}

void report_exception(const std::exception* exception) {
  Record& record = *innermost_guard.record;
  if (record.failed) return;
  const std::string message = describe_exception(record, exception);
  if (record.listing) {
    record.failed = true;
    record.listing->refuse(record.listing, message.c_str());
  } else {
    const bool is_cl_error = dynamic_cast<const cl::Error*>(exception) != nullptr;
    record.report(OCLTST_FAIL, message, is_cl_error ? nullptr : OCLTST_CODE_EXCEPTION);
  }
}

const void* library_at(const void* address) {
  Dl_info info{};
  return dladdr(address, &info) ? info.dli_fbase : nullptr;
}

}  // namespace

// A throw first searches for its handler, asking the type_info of each `catch` on the way whether it matches,
// and only then unwinds. So a type_info of our own sees each exception that the test does not catch while the
// test's memory is still whole. The compiler emits none for Escaping, whose key function has no body.
struct Escaping {
  virtual void key_function();
};

#ifdef __GLIBCXX__
struct EscapeWatcher : std::type_info {
  EscapeWatcher() : std::type_info("N6ocltst6detail8EscapingE") {}

  bool __do_catch(const std::type_info* thrown, void** object, unsigned outer) const override {
    if (*thrown == typeid(Stop)) return false;
    void* base = *object;
    const bool standard = typeid(std::exception).__do_catch(thrown, &base, outer);
    report_exception(standard ? static_cast<const std::exception*>(base) : nullptr);
    return false;
  }
};

extern const EscapeWatcher escape_watcher __asm__("_ZTIN6ocltst6detail8EscapingE");
[[gnu::used]] const EscapeWatcher escape_watcher;
#else
// Other runtimes keep that question private, so there the report comes after unwinding.
void Escaping::key_function() {}
#endif

Record* Record::current() { return innermost_guard.record; }

// NOLINTNEXTLINE(bugprone-exception-escape): only when there is no memory left for the report
[[gnu::noinline]] void Record::guard(const std::function<void()>& body) noexcept {
  const Guard outer =
      std::exchange(innermost_guard, {this, reinterpret_cast<uintptr_t>(__builtin_frame_address(0))});
  try {
    body();
  } catch (const Escaping&) {  // NOLINT(bugprone-empty-catch): never matches
  } catch (const Stop&) {      // NOLINT(bugprone-empty-catch): already reported
  } catch (const std::exception& exception) {
    report_exception(&exception);
  } catch (...) {
    report_exception(nullptr);
  }
  innermost_guard = outer;
}

// A driver may run a callback on the test's own thread, so only the stack can tell.
bool can_unwind() {
  if (!innermost_guard.record || std::uncaught_exceptions() > 0) return false;
  bool reached_guard = false;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* reached) {
        if (_Unwind_GetCFA(frame) > innermost_guard.frame) {
          *static_cast<bool*>(reached) = true;
          return _URC_END_OF_STACK;
        }
        const bool ours = library_at(reinterpret_cast<const void*>(_Unwind_GetIP(frame))) ==
                          library_at(reinterpret_cast<const void*>(&can_unwind));
        return ours ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &reached_guard);
  return reached_guard;
}

}  // namespace ocltst::detail

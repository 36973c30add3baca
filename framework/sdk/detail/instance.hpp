// What a sub-test can tell the host. All of it may be called from any thread.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <source_location>
#include <string_view>
#include <utility>

#include <ocltst/abi/module.h>
#include <ocltst/sdk/element.hpp>

namespace ocltst {

using Where = std::source_location;

enum class Better : uint32_t {
  kNeither = OCLTST_BETTER_NEITHER,
  kHigher = OCLTST_BETTER_HIGHER,
  kLower = OCLTST_BETTER_LOWER
};

enum class Severity : uint32_t {
  kDefault = 0,
  kCritical = OCLTST_CRITICAL,  // Valid use gives wrong data, crashes or hangs.
  kMajor = OCLTST_MAJOR,        // Valid use is refused, or invalid use crashes or is accepted.
  kMinor = OCLTST_MINOR         // Another error code, a query's detail, or an edge value.
};

namespace detail {
struct Record;
}

// A test is constructed once to be listed, with no device, and then afresh for each sub-test. So its
// constructor and its members' initialisers make no CL call and report nothing.
class Instance {
 public:
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  virtual void open() {}
  virtual void run() = 0;
  // Also runs after a failure or a skip, even one in open().
  virtual void close() {}

  // These two end the sub-test by throwing: in a callback or on another thread, they need guard().
  [[noreturn]] void fail(std::string_view why, Where where = Where::current());
  [[noreturn]] void skip(std::string_view why);

  void warn(std::string_view message, Where where = Where::current());
  void log(std::string_view line);
  // Names what comes next, for a crash, a time-out and a trace to show.
  void step(std::string_view name);
  void attach(std::string_view file_name, std::string_view bytes);
  template <Sequence R>
  void attach(std::string_view file_name, const R& values) {
    attach(file_name, {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(ValueOf<R>)});
  }
  void measure(std::string_view name, double value, std::string_view unit, Better better = Better::kNeither,
               double spread = 0);

  // What a failure from here on would mean, more exactly than the test's Traits say it. Each holds until it
  // is set again, through a crash too; an empty text or kDefault goes back to the Traits.

  void set_rule(std::string_view rule);
  // Of a wrong value, an expect() or a fail(). Error codes, builds, crashes and hangs are judged by what they
  // are: a refused valid call and an accepted invalid one are major, and another error code is minor.
  void set_severity(Severity severity);
  // Names what is under test, such as a built-in function: "atanpi". Failures of one sort that name the same
  // thing have one cause, whichever test of the module they are in. By default a cause is one check of one
  // test. A crash whose stack shows the place in the driver is named after that instead.
  void set_cause(std::string_view subject);
  void set_extension(std::string_view names);
  // The calls that follow are invalid on purpose, so a crash or a hang is major, and so is a failed check.
  void set_invalid_use(bool is_invalid = true);

  // Runs the body of a callback or a thread. Nothing is thrown out of it: what would be fails the sub-test.
  void guard(const std::function<void()>& body) noexcept;
  bool failed() const;

  // Keeps `value` until the queues are idle and the test and the fixture's CL objects are gone; for ever,
  // if the queues never get idle. For host memory that an asynchronous call uses, and for a GL context.
  template <class T>
  T& hold(T value) {
    auto held = std::make_shared<T>(std::move(value));
    hold_erased(held);
    return *held;
  }

  // module/Test/label
  std::string_view id() const { return host().id; }
  const ocltst_host& host() const;

 protected:
  Instance();

 private:
  friend detail::Record;
  void hold_erased(std::shared_ptr<void> value);

  detail::Record& record_;
};

}  // namespace ocltst

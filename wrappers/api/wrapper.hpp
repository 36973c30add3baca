// The base of a wrapper in C++. A library holds one wrapper, named by OCLTST_WRAPPER, which is made once
// and never destroyed. CL calls reach it on any thread, the driver's included.
#pragma once

#include <CL/cl_icd.h>

#include <string_view>
#include <type_traits>

#include "call.hpp"
#include "note_kind.hpp"
#include "settings.hpp"

struct ocltst_expectation;  // In ocltst/abi/module.h.
struct ocltst_gl_call;

namespace ocltst::api {

class Wrapper {
 public:
  enum class Role {
    watcher,         // Watches or disturbs calls.
    part_of_driver,  // Stands in for something that the driver lacks, and so gets others' own calls too.
  };

  virtual ~Wrapper() = default;

  // Where the program's calls go on to. It may not be used in the constructor.
  static const cl_icd_dispatch& next();
  // For calls that the program did not make, unseen by watchers. Empty in a constructor under OPENCL_LAYERS.
  static const cl_icd_dispatch& own();

  // In the place of call.proceed(). Gives the event of a command that was enqueued, whether or not the
  // program asked for it; otherwise null. Release it through own().
  static cl_event proceed_for_event(Call& call);

  // `code` and `data` are for programs to read: a word for the sort of note, and what goes with it.
  static void note(NoteKind kind, std::string_view text, std::string_view code = {},
                   std::string_view data = {});

  // An exception from these four becomes a finding. `folder` is for files, and may not exist yet.
  virtual void begin_subtest(const char* /*id*/, const char* /*folder*/) {}
  virtual void step(const char* /*name*/) {}
  virtual void failure(const ocltst_expectation* /*expectation*/) {}
  virtual void gl_call(const ocltst_gl_call* /*call*/) {}
  virtual void end_subtest() {}

  // Gets every call of every function in the table, after hook_every_call(). It must not throw.
  virtual void on_call(Call& call) { call.proceed(); }

 protected:
  // A derived constructor takes a Settings&, asks for every key that it knows, and says with the functions
  // below which calls it wants. It throws a std::exception, for the user, if it cannot run.
  explicit Wrapper(Role role = Role::watcher);

  static void hook_every_call();

  // Without one of these, a process that ends with no end_subtest, as by _exit, cannot be judged.
  static void promise_no_findings();
  static void promise_no_findings_at_end();

  // Puts a function, or a lambda that captures nothing, in the place of one entry point. With a hook as
  // well, this is where the hook's proceed() leads.
  //   replace(&cl_icd_dispatch::clFlush, [](cl_command_queue queue) { return next().clFinish(queue); });
  template <typename Entry>
  static void replace(Entry cl_icd_dispatch::* entry, std::type_identity_t<Entry> function) {
    replacements().*entry = function;
  }

  // The same with a member function:  replace<&Mine::flush>(&cl_icd_dispatch::clFlush);
  template <auto member, typename Entry>
  static void replace(Entry cl_icd_dispatch::* entry) {
    replace(entry, forwarder<member>(member));
  }

  // As replace, and the address queries give the function even if the driver has none.
  template <typename Entry>
  static void offer(Entry cl_icd_dispatch::* entry, std::type_identity_t<Entry> function) {
    replacements().*entry = offers().*entry = function;
  }

  template <auto member, typename Entry>
  static void offer(Entry cl_icd_dispatch::* entry) {
    offer(entry, forwarder<member>(member));
  }

 private:
  static Wrapper& instance();
  static cl_icd_dispatch& replacements();
  static cl_icd_dispatch& offers();

  template <auto member, typename Derived, typename Result, typename... Arguments>
  static auto forwarder(Result (Derived::*)(Arguments...)) {
    return +[](Arguments... arguments) { return (static_cast<Derived&>(instance()).*member)(arguments...); };
  }
};

struct WrapperDefinition {
  const char* name;
  Wrapper* (*make)(Settings& settings);
};
extern const WrapperDefinition wrapper_definition;

}  // namespace ocltst::api

// Once in a wrapper's sources, outside any namespace.
#define OCLTST_WRAPPER(name, Class)                                                                    \
  const ocltst::api::WrapperDefinition ocltst::api::wrapper_definition {                               \
    name, [](ocltst::api::Settings& settings) -> ocltst::api::Wrapper* { return new Class(settings); } \
  }

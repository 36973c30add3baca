// The wrappers between the exports and the loader.
#pragma once

#include <list>
#include <string>

#include <ocltst/api/dispatch_table.hpp>
#include <ocltst/api/wrapper_abi.h>
#include <ocltst/host/dispatch_control.hpp>

namespace ocltst::dispatch {

// Layers point into it, so it must last as long as the process.
class Chain {
 public:
  using Deinit = cl_int();

  Chain(const api::DispatchTable& loader, api::NoteSink notes);

  // Puts NAME[:SETTINGS] or PATH[:SETTINGS] nearest the caller. Throws std::runtime_error for the user.
  void prepend(std::string_view typed);

  // The same for an entry of OPENCL_LAYERS, when no real loader is there to do it.
  void prepend_as_loader(const std::string& library);

  const api::DispatchTable& entry() const { return *entry_; }
  // The part of the chain beyond the last wrapper that watches or disturbs calls.
  const api::DispatchTable& own_calls() const { return *own_calls_; }
  bool is_watched() const { return own_calls_ != entry_; }

  void begin_subtest(const char* id, const char* folder) const;
  void step(const char* name) const;
  void failure(const ocltst_expectation* expectation) const;
  void gl_call(const ocltst_gl_call* call) const;
  void end_subtest() const;
  // At the end of the process, the nearest first. No call may go through the chain afterwards.
  void deinit_layers() const;
  const api::DispatchTable& loader() const { return loader_; }

  bool judges() const;
  bool judges_at_end() const;
  // A forked child is a sub-test of its own to the wrappers that judge at the end. The rest follow it anyway.
  void begin_child(const char* id, const char* folder) const;
  void end_child() const;

 private:
  struct Link : ocltst_wrapper_host {
    const Chain* chain = nullptr;
    std::string name;
    std::string typed;
    std::string settings_text;
    ocltst_wrapper wrapper{};  // All zeros for a plain layer.
    api::DispatchTable table{};
    Deinit* deinit = nullptr;

    bool judges() const;
    bool judges_at_end() const;
  };

  static void forward_note(const ocltst_wrapper_host* host, uint32_t kind, const char* text, size_t length,
                           const char* code, const char* data);
  void configure(Link& link, void* library) const;

  api::NoteSink notes_;
  api::DispatchTable loader_;
  const api::DispatchTable* entry_ = &loader_;
  const api::DispatchTable* own_calls_ = &loader_;
  std::list<Link> links_;  // The first is nearest the caller.
};

}  // namespace ocltst::dispatch

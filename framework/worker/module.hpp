#pragma once

#include <boost/dll/shared_library.hpp>

#include <map>
#include <string>

#include <ocltst/abi/module.h>
#include <ocltst/protocol/messages.hpp>
#include <ocltst/protocol/program_host.hpp>

namespace ocltst::worker {

// The path of a file in the installation's private folder.
std::string beside_worker(const char* name);

// Opens a library for good, since unloading takes away what a driver's threads and sanitizers still need.
// Its symbols stay local: with cl* in the global scope, some drivers call themselves without end.
const boost::dll::shared_library& load_library(const std::string& path);

// Describes the exception that is being handled.
std::string current_exception_text();

// An open module.
class Module {
 public:
  using Params = std::map<std::string, std::string>;

  // Throws a message for the user if `file` is no usable module.
  Module(protocol::ModuleFile file, const protocol::ProgramHost& host);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  const protocol::ModuleFile& file() const { return file_; }
  const protocol::Listing& listing() const { return listing_; }
  const ocltst_module& entry() const { return *entry_; }
  void* state() const { return state_; }
  // Its sub-tests make their calls in other processes, each with wrappers of its own.
  bool runs_programs() const { return runs_programs_; }

 private:
  void list_tests(const std::string& source);
  const char* param(const char* key);
  void add_test(const ocltst_test_info& test);
  void refuse(const char* why);
  void close();

  protocol::ModuleFile file_;
  const Params& params_;
  const ocltst_module* entry_ = nullptr;
  void* state_ = nullptr;
  bool runs_programs_ = false;
  protocol::Listing listing_;
  uint64_t subtest_count_ = 0;
  std::string refusal_;
};

}  // namespace ocltst::worker

#include "module.hpp"

#include <boost/core/demangle.hpp>
#include <cxxabi.h>
#include <fmt/core.h>

#include <filesystem>
#include <list>
#include <stdexcept>

#include "test_info.hpp"

namespace ocltst::worker {
namespace {

constexpr const char* entry_symbol = "ocltst_module_entry";

// Such a library is the source of an adapter module.
bool is_for_amd_ocltst(const std::string& path) {
  const auto& library = load_library(path);
  return !library.has(entry_symbol) && library.has("OCLTestList_TestCount");
}

const ocltst_module& find_entry(const std::string& path) {
  const auto& library = load_library(path);
  if (!library.has(entry_symbol)) {
    throw std::runtime_error(fmt::format("it is not an ocltst module: it does not export {}", entry_symbol));
  }
  const auto& entry = library.get<const ocltst_module>(entry_symbol);
  if (entry.version > OCLTST_MODULE_VERSION) {
    throw std::runtime_error(fmt::format(
        "it needs a newer ocltst: its module interface is version {}, and this one's is version {}",
        entry.version, OCLTST_MODULE_VERSION));
  }
  if (entry.version == 0 || entry.size < sizeof entry || entry.open == nullptr || entry.run_test == nullptr) {
    throw std::runtime_error(fmt::format("its {} must set size, version, open and run_test", entry_symbol));
  }
  return entry;
}

// Boost wraps the linker's reason: "... (dlerror system message: REASON): Bad file descriptor".
std::string linker_reason(std::string_view boost_message) {
  constexpr std::string_view opening = "(dlerror system message: ";
  const size_t start = boost_message.find(opening);
  if (start == std::string_view::npos) return std::string(boost_message);
  boost_message.remove_prefix(start + opening.size());
  return std::string(boost_message.substr(0, boost_message.rfind(')')));
}

}  // namespace

std::string beside_worker(const char* name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

const boost::dll::shared_library& load_library(const std::string& path) {
  namespace mode = boost::dll::load_mode;
  static auto* const libraries = new std::list<boost::dll::shared_library>;
  try {
    return libraries->emplace_back(path, mode::rtld_now | mode::rtld_local | mode::search_system_folders);
  } catch (const boost::dll::fs::system_error& error) {
    throw std::runtime_error("it does not load as a shared library: " + linker_reason(error.what()));
  }
}

std::string current_exception_text() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  std::string text = "uncaught exception" + (type ? " " + boost::core::demangle(type->name()) : "");
  try {
    throw;
  } catch (const std::exception& error) {
    return text + ": " + error.what();
  } catch (...) {
    return text;
  }
}

Module::Module(protocol::ModuleFile file, const protocol::ProgramHost& host)
    : file_(std::move(file)), params_(host.configuration->params) {
  protocol::Progress& progress = *host.progress;
  progress.enter(protocol::Phase::load);
  const bool is_amd = is_for_amd_ocltst(file_.library);
  entry_ = &find_entry(is_amd ? beside_worker("adapters/libamd.so") : file_.library);
  const auto& library = load_library(file_.library);
  runs_programs_ = library.has(protocol::take_program_host_symbol);
  if (runs_programs_) library.get<protocol::TakeProgramHost>(protocol::take_program_host_symbol)(host);
  progress.enter(protocol::Phase::list);
  list_tests(is_amd ? file_.library : file_.source);
  if (!refusal_.empty()) {
    close();
    throw std::runtime_error(refusal_);
  }
}

Module::~Module() { close(); }

void Module::list_tests(const std::string& source) {
  static constexpr auto self = [](const ocltst_listing* from) {
    return static_cast<Module*>(from->host_data);
  };
  const ocltst_listing listing{
      .size = sizeof listing,
      .host_data = this,
      .source_path = source.empty() ? nullptr : source.c_str(),
      .param = [](const ocltst_listing* from, const char* key) { return self(from)->param(key); },
      .add_test = [](const ocltst_listing* from,
                     const ocltst_test_info* test) { self(from)->add_test(*test); },
      .refuse = [](const ocltst_listing* from, const char* why) { self(from)->refuse(why); },
  };
  try {
    state_ = entry_->open(&listing);
  } catch (...) {
    throw std::runtime_error(current_exception_text() + ", while it listed its tests");
  }
}

const char* Module::param(const char* key) {
  listing_.known_params.emplace_back(key);
  const auto found = params_.find(key);
  return found == params_.end() ? nullptr : found->second.c_str();
}

// Called from C, so an error waits until the module has returned.
void Module::add_test(const ocltst_test_info& test) {
  if (!refusal_.empty()) return;
  try {
    listing_.tests.push_back(read_test_info(test, protocol::max_subtests_per_module - subtest_count_));
    subtest_count_ += listing_.tests.back().subtest_count();
  } catch (const std::exception& error) {
    refuse(error.what());
  }
}

void Module::refuse(const char* why) {
  if (refusal_.empty()) refusal_ = why != nullptr && *why != '\0' ? why : "it refused to open";
}

void Module::close() {
  if (entry_->close != nullptr) entry_->close(state_);
}

}  // namespace ocltst::worker

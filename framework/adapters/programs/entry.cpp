// The adapter module for test programs and the CTS's lists. docs/programs.md is its manual.
#include <fmt/core.h>

#include <algorithm>

#include <ocltst/abi/module.h>
#include <ocltst/base/text.hpp>
#include <ocltst/programs/cts_list.hpp>

#include "catalogue.hpp"
#include "trial.hpp"

namespace ocltst::programs {
namespace {

using Catalogue = std::vector<ListedTest>;

const protocol::ProgramHost* lent_worker;

Choices choices_in(const ocltst_listing* listing) {
  Choices choices;
  if (const char* arguments = listing->param(listing, "program-args"))
    choices.arguments = words_of(arguments);
  const char* kind = listing->param(listing, "program-kind");
  if (!kind) return choices;
  const auto* found = std::ranges::find(conventions, base::lower_case(kind), &Convention::name);
  if (found == conventions.end())
    throw std::runtime_error(
        fmt::format("program-kind must be cts, googletest, piglit or exit, not '{}'", kind));
  choices.convention = *found;
  return choices;
}

void add_to_listing(const ocltst_listing* listing, const ListedTest& test) {
  std::vector<const char*> labels(test.labels.size());
  std::ranges::transform(test.labels, labels.begin(), &std::string::c_str);
  const ocltst_axis axis{sizeof axis, "test", labels.data(), static_cast<uint32_t>(labels.size())};
  const std::array axes = {&axis};
  const ocltst_block block{sizeof block, axes.data(), axes.size()};
  const std::array blocks = {&block};
  const bool takes_all_memory = test.convention == &cts && test.program.filename() == "test_allocations";
  const ocltst_test_info info{.size = sizeof info,
                              .name = test.name.c_str(),
                              .flags = takes_all_memory ? uint32_t{OCLTST_TEST_ALONE} : 0,
                              .timeout_seconds = test.convention ? test.convention->timeout_seconds : 0,
                              .blocks = blocks.data(),
                              .block_count = blocks.size()};
  listing->add_test(listing, &info);
}

void* open_programs(const ocltst_listing* listing) try {
  if (!listing->source_path) throw std::runtime_error("it is an adapter: give -m a test program or a list");
  auto catalogue =
      std::make_unique<Catalogue>(read_catalogue(listing->source_path, choices_in(listing), *lent_worker));
  for (const ListedTest& test : *catalogue) {
    add_to_listing(listing, test);
    if (!test.problem.empty() && !lent_worker->batch) fmt::print(stderr, "{}\n", test.problem);
  }
  return catalogue.release();
} catch (const std::exception& error) {
  listing->refuse(listing, error.what());
  return nullptr;
}

void close_programs(void* catalogue) { delete static_cast<Catalogue*>(catalogue); }

void run_program(void* catalogue, const ocltst_host* host, void* /*instance*/) {
  run_trial(*lent_worker, *host, (*static_cast<const Catalogue*>(catalogue))[host->test]);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void ocltst_take_program_host(const protocol::ProgramHost& host) {
  lent_worker = &host;
}

}  // namespace ocltst::programs

extern const ocltst_module ocltst_module_entry = {.size = sizeof(ocltst_module),
                                                  .version = OCLTST_MODULE_VERSION,
                                                  .open = ocltst::programs::open_programs,
                                                  .close = ocltst::programs::close_programs,
                                                  .run_test = ocltst::programs::run_program};

// The adapter module for kernel test files. Each file is a test, and each [test] a sub-test.
#include <ocltst/sdk/adapter.hpp>

#include "catalogue.hpp"
#include "kernel_case.hpp"

namespace ocltst::kerneltests {
namespace {

using Catalogue = std::vector<ListedFile>;

void list_file(const ocltst_listing* listing, const ListedFile& file) {
  std::vector<const char*> labels;
  labels.reserve(file.labels.size());
  for (const std::string& label : file.labels) labels.push_back(label.c_str());
  const ocltst_axis axis{sizeof(axis), "test", labels.data(), static_cast<uint32_t>(labels.size())};
  const ocltst_axis* const axes = &axis;
  const ocltst_block block{sizeof(block), &axes, 1};
  const ocltst_block* const blocks = &block;
  // A malformed file breaks no rule of OpenCL.
  const ocltst_explanation explanation{
      .size = sizeof(explanation),
      .rule = file.problem ? nullptr : file.contents.rule_of(file.contents.defaults)};
  const ocltst_test_info test{.size = sizeof(test),
                              .name = file.test_name.c_str(),
                              .blocks = &blocks,
                              .block_count = 1,
                              .explanation = &explanation};
  listing->add_test(listing, &test);
}

void* open_files(const ocltst_listing* listing) {
  try {
    if (!listing->source_path)
      throw std::runtime_error("it is an adapter: give -m a kernel test file or folder");
    auto catalogue = std::make_unique<Catalogue>(read_catalogue(listing->source_path));
    for (const ListedFile& file : *catalogue) list_file(listing, file);
    return catalogue.release();
  } catch (const std::exception& error) {
    listing->refuse(listing, error.what());
    return nullptr;
  }
}

void close_files(void* catalogue) { delete static_cast<Catalogue*>(catalogue); }

void* open_case(void* catalogue, const ocltst_host* host) {
  const ListedFile& file = (*static_cast<const Catalogue*>(catalogue))[host->test];
  return adapter::open_test(host, [&] { return make_subtest(file, host->number); });
}

}  // namespace
}  // namespace ocltst::kerneltests

extern const ocltst_module ocltst_module_entry = {
    sizeof(ocltst_module),           OCLTST_MODULE_VERSION,
    ocltst::kerneltests::open_files, ocltst::kerneltests::close_files,
    ocltst::kerneltests::open_case,  ocltst::adapter::run_test,
    ocltst::adapter::close_test};

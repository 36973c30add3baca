// The module interface, implemented for the registered tests.
#include <algorithm>
#include <cstddef>
#include <utility>

#include <ocltst/sdk/adapter.hpp>
#include <ocltst/sdk/record.hpp>
#include <ocltst/sdk/registration.hpp>

// Written by add_module.cmake.
extern "C" const bool ocltst_outlasts_failure;

namespace ocltst::detail {
namespace {

// Written only while the library loads.
const Registration* last_registration = nullptr;

struct Module {
  std::vector<const Registration*> tests;
  Params params;
};

void add_test(const ocltst_listing* listing, const Registration& test, const Record& record) {
  // The C structs point at each other, so nothing may move once it is in place.
  const size_t axis_count = record.listed_axes.size();
  std::vector<std::vector<const char*>> labels(record.block_count * axis_count);
  std::vector<ocltst_axis> axes(labels.size());
  std::vector<const ocltst_axis*> axis_pointers(labels.size());
  std::vector<ocltst_block> blocks(record.block_count);
  std::vector<const ocltst_block*> block_pointers(record.block_count);

  for (size_t block = 0, slot = 0; block < record.block_count; ++block) {
    blocks[block] = {sizeof(ocltst_block), axis_pointers.data() + slot, static_cast<uint32_t>(axis_count)};
    block_pointers[block] = &blocks[block];
    for (const auto& [name, by_block] : record.listed_axes) {
      for (const auto& label : by_block.at(by_block.contains(block) ? block : 0)) {
        labels[slot].push_back(label.c_str());
      }
      axes[slot] = {sizeof(ocltst_axis), name, labels[slot].data(),
                    static_cast<uint32_t>(labels[slot].size())};
      axis_pointers[slot] = &axes[slot];
      ++slot;
    }
  }

  std::vector<const char*> params(record.listed_params.size() + 1);
  std::ranges::transform(record.listed_params, params.begin(),
                         [](const std::string& key) { return key.c_str(); });

  const Traits& traits = test.traits;
  const ocltst_explanation explanation{.size = sizeof(explanation),
                                       .rule = traits.rule.c_str(),
                                       .cause = traits.cause.c_str(),
                                       .extension = traits.extension.c_str(),
                                       .severity = static_cast<uint32_t>(traits.severity)};
  const ocltst_test_info info{
      .size = sizeof(info),
      .name = test.name.c_str(),
      .tags = traits.tags.data(),
      .tag_count = static_cast<uint32_t>(traits.tags.size()),
      .flags = static_cast<uint32_t>(OCLTST_TEST_LISTS_PARAMS | (traits.alone ? OCLTST_TEST_ALONE : 0) |
                                     (traits.needs_gl ? OCLTST_TEST_NEEDS_GL : 0)),
      .timeout_seconds = traits.timeout,
      .blocks = block_pointers.data(),
      .block_count = static_cast<uint32_t>(axis_count == 0 ? 0 : blocks.size()),
      .params = params.data(),
      .explanation = &explanation};
  listing->add_test(listing, &info);
}

void* open_module(const ocltst_listing* listing) {
  auto module = std::make_unique<Module>();
  for (const auto* test = last_registration; test; test = test->previous) module->tests.push_back(test);
  std::sort(module->tests.begin(), module->tests.end(), [](auto* a, auto* b) { return a->name < b->name; });

  for (const Registration* test : module->tests) {
    Record record;
    record.listing = listing;
    record.params_seen = &module->params;
    record.guard([&] {
      try {
        record.instance = test->make();
      } catch (const std::exception& exception) {
        record.failed = true;
        listing->refuse(listing, fmt::format("{}: {}", test->name, exception.what()).c_str());
      }
    });
    if (record.failed) break;
    add_test(listing, *test, record);
  }
  return module.release();
}

void close_module(void* module) { delete static_cast<Module*>(module); }

void* open_test(void* opened, const ocltst_host* host) {
  const auto& module = *static_cast<const Module*>(opened);
  return adapter::open_test(host, [&] {
    Record::current()->params = &module.params;
    return module.tests[host->test]->make();
  });
}

bool drained(Record& record) {
  Fixture& fixture = *record.fixture;
  if (fixture.queues.empty() && fixture.user_events.empty()) return true;
  if (!record.failed) record.guard([&] { fixture.drain(record); });
  return !record.failed || fixture.try_to_drain(record);
}

bool leaves_worker_fit(Record& record) {
  const ocltst_host& host = *record.host;
  if (!ocltst_outlasts_failure || host.size <= offsetof(ocltst_host, tidied) || !host.tidied) return false;
  // These are how a driver says that something went wrong inside it.
  if (record.wrong_code == CL_OUT_OF_RESOURCES || record.wrong_code == CL_OUT_OF_HOST_MEMORY) return false;
  // Wrong data and an invalid command that ran often come with stray writes, and a CPU's land in the worker.
  const bool may_have_strayed =
      !record.wrong_code || (record.wrong_code == CL_SUCCESS && host.has_given_work(&host) != 0);
  if (may_have_strayed && (host.device_type & CL_DEVICE_TYPE_CPU) != 0) return false;
  return record.fixture->shared_context_works(record);
}

}  // namespace

Registration::Registration(std::string test_name, Traits test_traits, bool fixture_needs_gl, Make make_test)
    : name(std::move(test_name)),
      traits(std::move(test_traits)),
      make(make_test),
      previous(std::exchange(last_registration, this)) {
  traits.needs_gl |= fixture_needs_gl;
}

}  // namespace ocltst::detail

namespace ocltst::adapter {

using detail::Record;

void* open_test(const ocltst_host* host, const std::function<std::unique_ptr<Instance>()>& make) {
  auto* record = new Record;
  record->host = host;
  record->guard([&] {
    record->instance = make();
    record->instance->open();
  });
  return record;
}

void run_test(void* /*module*/, const ocltst_host* /*host*/, void* instance) {
  auto& record = *static_cast<Record*>(instance);
  record.guard([&] { record.instance->run(); });
}

void close_test(void* /*module*/, const ocltst_host* /*host*/, void* instance) {
  std::unique_ptr<Record> record(static_cast<Record*>(instance));
  const bool idle = detail::drained(*record);
  if (record->instance) record->guard([&] { record->instance->close(); });

  if (!idle || !detail::drained(*record)) {
    // The driver may yet write to held memory, or call back into the test.
    record->tell_host([&](const ocltst_host*) { record->over = true; });
    [[maybe_unused]] const Record* leaked = record.release();
    return;
  }

  const bool is_tidy = record->failed && detail::leaves_worker_fit(*record);
  record->instance.reset();
  record->fixture.reset();
  while (!record->held.empty()) record->held.pop_back();

  if (is_tidy) record->host->tidied(record->host);
  if (record->failed || record->skipped) return;
  if (record->checked) {
    record->report(OCLTST_PASS, "");
  } else {
    record->report(OCLTST_FAIL, "the sub-test checked nothing");
  }
}

}  // namespace ocltst::adapter

// Weak, so that a module with an entry of its own can still use parts of the SDK.
[[gnu::weak]] extern const ocltst_module ocltst_module_entry = {
    sizeof(ocltst_module),        OCLTST_MODULE_VERSION,     ocltst::detail::open_module,
    ocltst::detail::close_module, ocltst::detail::open_test, ocltst::adapter::run_test,
    ocltst::adapter::close_test};

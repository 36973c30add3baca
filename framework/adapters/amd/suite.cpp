#include "suite.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include "subtest.hpp"

namespace ocltst::amd {
namespace {

// A list may hold Copy<float> or acme::Copy.
std::string name_for_ids(std::string name) {
  const auto is_foreign = [](unsigned char character) {
    return std::isalnum(character) == 0 && std::string_view(".+-").find(character) == std::string_view::npos;
  };
  std::ranges::replace_if(name, is_foreign, '_');
  return name;
}

void add_test(const ocltst_listing& listing, const std::string& name, OCLTest& test, bool needs_gl) {
  // A test with no sub-tests is listed with one, which skips.
  const int count = std::max(test.getNumSubTests(), 1);
  constexpr int most = 1'000'000;
  if (count > most) {
    const auto why =
        name + " has " + std::to_string(count) + " sub-tests; the limit is " + std::to_string(most);
    return listing.refuse(&listing, why.c_str());
  }
  std::vector<std::string> numbers(count);
  std::vector<const char*> labels(count);
  for (int number = 0; number < count; ++number)
    labels[number] = (numbers[number] = std::to_string(number)).c_str();

  const ocltst_axis axis{sizeof axis, "subtest", labels.data(), static_cast<uint32_t>(count)};
  const ocltst_axis* const axes = &axis;
  const ocltst_block block{sizeof block, &axes, 1};
  const ocltst_block* const blocks = &block;
  const bool is_perf = name.starts_with("OCLPerf") || name.starts_with("OCLGLPerf");
  const char* const perf_tag = "perf";
  const ocltst_test_info info{.size = sizeof info,
                              .name = name.c_str(),
                              .tags = &perf_tag,
                              .tag_count = is_perf ? 1U : 0U,
                              .flags = static_cast<uint32_t>((is_perf ? OCLTST_TEST_ALONE : 0) |
                                                             (needs_gl ? OCLTST_TEST_NEEDS_GL : 0)),
                              .blocks = &blocks,
                              .block_count = 1};
  listing.add_test(&listing, &info);
}

}  // namespace

void* Suite::list(std::unique_ptr<Suite> suite, const ocltst_listing& listing) {
  const auto names = suite->names();
  std::set<std::string> seen;
  for (unsigned index = 0; index < names.size(); ++index) {
    // AMD's ocltst also takes the first of a repeated name.
    if (names[index] != nullptr && !seen.insert(names[index]).second) continue;
    const Test test = names[index] == nullptr ? nullptr : suite->create_to_list(index);
    if (!test) {
      listing.refuse(&listing, ("entry " + std::to_string(index) + " of its TestList gives no test").c_str());
      break;
    }
    add_test(listing, name_for_ids(names[index]), *test, suite->needs_gl(*test));
    suite->listed_.push_back(index);
  }
  return suite.release();
}

void Suite::close(void* suite) { delete static_cast<Suite*>(suite); }

void* Suite::open_test(void* suite, const ocltst_host* host) {
  const Suite& self = *static_cast<const Suite*>(suite);
  if (host->size < sizeof *host) {
    report(*host, OCLTST_FAIL, "this module was built with a newer ocltst");
    return nullptr;
  }
  Test test = self.create_to_run(self.listed_[host->test], *host);
  if (!test) {
    report(*host, OCLTST_FAIL, "the library could not create the test");
    return nullptr;
  }
  std::string obstacle = self.obstacle(*test, *host);
  if (obstacle.empty()) obstacle = why_absent(*test, host->number);
  if (!obstacle.empty()) {
    report(*host, OCLTST_SKIP, obstacle);
    return nullptr;
  }
  auto subtest = std::make_unique<Subtest>(*host, std::move(test));
  subtest->open();
  return subtest.release();
}

void Suite::run_test(void* suite, const ocltst_host* /*host*/, void* instance) {
  static_cast<Subtest*>(instance)->run(*static_cast<const Suite*>(suite));
}

void Suite::close_test(void* /*suite*/, const ocltst_host* /*host*/, void* instance) {
  const std::unique_ptr<Subtest> subtest(static_cast<Subtest*>(instance));
  if (subtest) subtest->close();
}

}  // namespace ocltst::amd

#include "seed_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <span>
#include <stdexcept>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::fuzz {
namespace {

constexpr uint32_t kMostSeeds = 1'000'000;

// Each --seed has its own series of cases, and the default one's are numbered as their sub-tests are.
uint64_t case_seed(uint64_t series, uint64_t number) { return (series - 1) * 0xd1342543de82ef95 + number; }

Features names_in(const char* key, std::string_view list, const Features& known) {
  Features names;
  for (const std::string_view name : base::pieces(list, ",")) {
    if (!known.contains(name)) {
      throw std::runtime_error(fmt::format("--param {}: '{}' is unknown{}", key, name,
                                           base::did_you_mean(name, {known.begin(), known.end()})));
    }
    names.emplace(name);
  }
  return names;
}

struct Origin {
  const Generator* generator = nullptr;
  uint64_t seed = 0;
  Features features;
  bool operator==(const Origin&) const = default;
};

// Null if an edit is no candidate. A reduction asks for many candidates of one case, so that case is kept.
std::unique_ptr<Case> make_case(const Origin& origin, std::span<const size_t> edits) {
  if (edits.empty()) return origin.generator->generate(origin.seed, origin.features);
  struct Parent {
    Origin origin;
    std::vector<size_t> edits;
    std::unique_ptr<Case> made;
  };
  thread_local Parent parent;
  const auto edited = [](size_t edit) {
    return parent.made && edit < parent.made->candidate_count() ? parent.made->candidate(edit) : nullptr;
  };
  const auto way = edits.first(edits.size() - 1);
  if (parent.origin != origin || std::ranges::mismatch(parent.edits, way).in1 != parent.edits.end())
    parent = {origin, {}, origin.generator->generate(origin.seed, origin.features)};
  for (const size_t edit : way.subspan(parent.edits.size())) {
    parent.made = edited(edit);
    parent.edits.push_back(edit);
  }
  return edited(edits.back());
}

}  // namespace

SeedTest::SeedTest(const Generator& generator, uint32_t default_count, std::string extension)
    : generator_(generator),
      extension_(std::move(extension)),
      count_(this, "count", default_count, 1, kMostSeeds),
      attached_(names_in("attach", *attach_, {"description", "reproducer"})) {
  names_in("without", *without_, module_features());
  for (const std::string_view edit : base::pieces(*edits_, ",")) {
    const auto index = base::number_in<size_t>(edit);
    if (!index) throw std::runtime_error(fmt::format("--param edits: '{}' is not a whole number", edit));
    edit_list_.push_back(*index);
  }
}

Features SeedTest::features_to_use() {
  Features features = generator_.device_features(*this);
  for (const std::string_view name : base::pieces(*without_, ",")) features.erase(std::string(name));
  return features;
}

void SeedTest::run() {
  const Origin origin{&generator_, case_seed(host().seed, *seed_), features_to_use()};
  step("generating");
  const auto start = std::chrono::steady_clock::now();
  auto made = make_case(origin, edit_list_);
  require(made != nullptr, "these edits lead to no case");
  made->evaluate();
  case_ = std::move(made);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (attached_.contains("reproducer")) attach_reproducer();
  if (attached_.contains("description")) attach_description(taken.count());
  step("");
  case_->run(*this);
}

void SeedTest::close() {
  if (failed() && case_ && attached_.empty()) attach_reproducer();
}

void SeedTest::attach_description(double seconds) {
  attach("description.txt",
         fmt::format("Features: {}\nOperations: {}\nCandidates: {}\nSeconds: {}\n",
                     fmt::join(case_->features(), " "), fmt::join(case_->operations(), " "),
                     case_->candidate_count(), seconds));
}

void SeedTest::attach_reproducer() {
  const Reproducer reproducer = case_->reproducer();
  attach("reproducer" + extension_, fmt::format("// Lines: {}\n{}", reproducer.lines, reproducer.text));
}

}  // namespace ocltst::fuzz

#include "rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace {

using TextByName = std::pair<std::string_view, std::string_view>;

constexpr TextByName kSectionsOfExtensions[] = {{"cl_khr_work_group_uniform_arithmetic", "6.15.17"},
                                                {"cl_khr_subgroup_ballot", "6.15.20.1"},
                                                {"cl_khr_subgroup_clustered_reduce", "6.15.20.2"},
                                                {"cl_khr_subgroup_non_uniform_arithmetic", "6.15.20.3"},
                                                {"cl_khr_subgroup_non_uniform_vote", "6.15.20.4"},
                                                {"cl_khr_subgroup_rotate", "6.15.20.5"},
                                                {"cl_khr_subgroup_shuffle", "6.15.20.6"},
                                                {"cl_khr_subgroup_shuffle_relative", "6.15.20.7"}};

// By the first part that a function's name has. {} stands for the work-items that take part.
constexpr TextByName kDefinitions[] = {
    {"eq_mask", "sets just the bit of the work-item's own id"},
    {"ge_mask", "sets the bits from the work-item's own id up to the largest sub-group's last"},
    {"gt_mask", "sets the bits above the work-item's own id, up to the largest sub-group's last"},
    {"le_mask", "sets the bits up to and including the work-item's own id"},
    {"lt_mask", "sets the bits below the work-item's own id"},
    {"inverse_ballot", "tells whether the bit of the work-item's own id is set"},
    {"bit_extract", "tells whether the bit of the given id is set"},
    {"bit_count", "counts the set bits that stand for the sub-group's work-items"},
    {"ballot_inclusive_scan", "counts the set bits up to and including the work-item's own id"},
    {"ballot_exclusive_scan", "counts the set bits below the work-item's own id"},
    {"find_lsb", "gives the smallest id in the sub-group whose bit is set"},
    {"find_msb", "gives the largest id in the sub-group whose bit is set"},
    {"ballot", "sets a bit for each of {} whose predicate is not 0"},
    {"broadcast_first", "gives the value of the first of {}"},
    {"broadcast", "gives each of {} the value of the one that is named"},
    {"clustered_reduce", "combines the values of those of {} that are in the same cluster"},
    {"reduce", "combines the values of all {}"},
    {"scan_inclusive", "combines the values of {}, in the order of their ids, up to and including its own"},
    {"scan_exclusive", "combines the identity and the values of {} that have a smaller id"},
    {"rotate",
     "gives each work-item the value of the one that is delta further on, around the largest sub-group or "
     "its cluster"},
    {"shuffle_up", "gives each work-item the value of the one whose id is delta less"},
    {"shuffle_down", "gives each work-item the value of the one whose id is delta more"},
    {"shuffle_xor", "gives each work-item the value of the one whose id is its own xor the mask"},
    {"shuffle", "gives each work-item the value of the one that it names"},
    {"elect", "is true in just the first of {}"},
    {"all_equal", "is true just if the values of all {} compare equal, which NaNs do not"},
    {"_all", "is true just if the predicate is not 0 in all {}"},
    {"_any", "is true just if the predicate is not 0 in any of {}"}};

}  // namespace

std::string rule_of(const Function& function) {
  const auto* const definition = std::ranges::find_if(kDefinitions, [&](const TextByName& row) {
    return function.name.find(row.first) != std::string::npos;
  });
  if (definition == std::end(kDefinitions))
    throw std::logic_error(fmt::format("{} has no rule", function.name));

  std::string_view section = function.is_of_work_group() ? "6.15.16" : "6.15.20";
  for (const auto& [extension, own_section] : kSectionsOfExtensions) {
    if (extension == function.extension) section = own_section;
  }
  const char* members =
      function.extension.empty() ? "the sub-group's work-items" : "the sub-group's active work-items";
  if (function.is_of_work_group()) members = "the work-group's work-items";
  const bool is_logical = function.name.find("logical") != std::string::npos;
  return fmt::format("OpenCL C, section {}: {} {}.{}", section, function.name,
                     fmt::format(fmt::runtime(definition->second), members),
                     is_logical ? " Any predicate but 0 is true." : "");
}

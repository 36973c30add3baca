#include "item_order.hpp"

#include <ocltst/host/note_codes.hpp>

namespace ocltst::memcheck {
namespace {

// The real offset is built in, and the launch's says what is reversed. So both orders run the same machine
// code.
constexpr size_t as_it_is = 1, reversed_items = 2, reversed_groups = 4;
constexpr std::string_view reversible_ids = R"(
size_t ocltst_offset(uint d) {{ return d == 0 ? (size_t){} : d == 1 ? (size_t){} : d == 2 ? (size_t){} : 0; }}
size_t ocltst_local_id(uint d) {{
  return (get_global_offset(0) & 2) != 0 ? get_local_size(d) - 1 - get_local_id(d) : get_local_id(d);
}}
size_t ocltst_group_id(uint d) {{
  return (get_global_offset(0) & 4) != 0 ? get_num_groups(d) - 1 - get_group_id(d) : get_group_id(d);
}}
size_t ocltst_index(uint d) {{ return ocltst_group_id(d) * get_local_size(d) + ocltst_local_id(d); }}
#undef get_global_offset
#undef get_local_id
#undef get_group_id
#undef get_global_id
#undef get_local_linear_id
#undef get_global_linear_id
#define get_global_offset(d) ocltst_offset(d)
#define get_local_id(d) ocltst_local_id(d)
#define get_group_id(d) ocltst_group_id(d)
#define get_global_id(d) (ocltst_offset(d) + ocltst_index(d))
#define get_local_linear_id() \
  ((ocltst_local_id(2) * get_local_size(1) + ocltst_local_id(1)) * get_local_size(0) + ocltst_local_id(0))
#define get_global_linear_id() \
  ((ocltst_index(2) * get_global_size(1) + ocltst_index(1)) * get_global_size(0) + ocltst_index(0))
)";

class ItemOrder {
 public:
  ItemOrder(Rehearsal& rehearsal, Findings& findings)
      : rehearsal_(rehearsal), launch_(rehearsal.launch()), traits_(*launch_.traits), findings_(findings) {}

  void run() {
    const bool is_alone = std::ranges::all_of(launch_.global, [](size_t size) { return size == 1; });
    try {
      if (!is_alone && check_reversed()) return;
    } catch (const Obstacle& obstacle) {
      findings_.report_partly_checked(launch_.origin, "its work-items are not run in another order",
                                      obstacle.what());
    }
    if (traits_.varies || varies())
      report(api::codes::unrepeatable, "gives another result when it is run again on the same data");
  }

 private:
  size_t reversal() const {
    if (!launch_.code->only_unit()) throw Obstacle("it was not built from one source");
    for (size_t dimension = 0; dimension < launch_.local.size(); ++dimension) {
      if (launch_.global[dimension] % launch_.local[dimension] != 0)
        throw Obstacle("its work-groups differ in size");
    }
    // A group may be waiting for an earlier one.
    const size_t ways =
        (traits_.has_group_functions ? 0 : reversed_items) | (traits_.may_spin ? 0 : reversed_groups);
    if (ways == 0) throw Obstacle("it has functions of groups, and a loop that may wait for another group");
    return as_it_is | ways;
  }

  Contrast contrast_orders(std::string options) {
    const size_t reversed = reversal();
    const std::string& own_options = launch_.code->only_unit()->options;
    if (own_options.find("-cl-std=CL") != std::string::npos &&
        own_options.find("-cl-std=CL1") == std::string::npos)
      options += " -cl-uniform-work-group-size";
    std::vector<size_t> offset = launch_.offset;
    offset.resize(3);
    const OwnedKernel kernel =
        rehearsal_.copies().kernel(fmt::format(reversible_ids, offset[0], offset[1], offset[2]), options);
    const auto run_in = [&](bool is_reversed) {
      return rehearsal_.run(kernel.get(), {is_reversed ? reversed : as_it_is, 0, 0});
    };
    const Contents forward = run_in(false);
    return rehearsal_.contrast(forward, run_in(true), run_in);
  }

  // Says whether it has reported anything.
  bool check_reversed() {
    constexpr std::string_view differs = "gives another result when its work-items run in another order";
    const Contrast contrast = contrast_orders("");
    if (!contrast.has_differed) return false;
    if (!contrast.witness) {
      report(api::codes::unrepeatable, "gives another result when it is run again on the same data");
    } else if (traits_.uses_atomic_results) {
      report(api::codes::order_dependent, fmt::format("{}, by way of atomics", differs), contrast.witness);
    } else if (traits_.has_barriers || traits_.has_group_functions) {
      report(api::codes::unrepeatable,
             fmt::format("{}, by a data race or by a barrier that does not work", differs), contrast.witness);
    } else if (contrast_orders("-cl-opt-disable").witness) {
      report(api::codes::order_dependent, fmt::format("{}, by a data race", differs), contrast.witness);
    } else {
      report(api::codes::unrepeatable, fmt::format("{}, but only when it is optimised", differs),
             contrast.witness);
    }
    return true;
  }

  bool varies() {
    const Contents again = rehearsal_.run_again();
    return rehearsal_.contrast(rehearsal_.baseline(), again, [&](bool) { return rehearsal_.run_again(); })
        .has_differed;
  }

  void report(std::string_view code, std::string_view text, const std::optional<Witness>& witness = {}) {
    traits_.depends_on_order = true;
    Finding finding{code, launch_.origin, std::string(text)};
    if (witness) {
      const Region& region = launch_.regions[witness->region];
      finding.operand = launch_.operand_at(witness->region, witness->offset);
      finding.offset = region.in_storage(witness->offset - witness->offset % region.element);
      finding.text += fmt::format(": first at {}", finding.operand->place(finding.offset));
    }
    findings_.report(finding);
  }

  Rehearsal& rehearsal_;
  const Launch& launch_;
  Traits& traits_;
  Findings& findings_;
};

}  // namespace

void check_item_order(Rehearsal& rehearsal, Findings& findings) {
  if (!rehearsal.launch().traits->depends_on_order) ItemOrder(rehearsal, findings).run();
}

}  // namespace ocltst::memcheck

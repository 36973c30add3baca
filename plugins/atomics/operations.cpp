#include "operations.hpp"

#include <algorithm>

#include <ocltst/clc/conversions.hpp>

namespace {

using clc::Type;
using clc::Wide;
using enum Operation::Access;
using enum Operation::Operands;
using enum Operation::Domain;

template <int kSign>
Wide sum(Type type, Wide old, Wide value) {
  if (!type.is_float()) return clc::wrap(type, old + kSign * value);
  return clc::rounded(type, clc::value_of(type, old) + kSign * clc::value_of(type, value));
}

// A quiet NaN loses against any number.
template <int kSign>
Wide extreme(Type type, Wide old, Wide value) {
  return clc::is_nan(type, old) || kSign * clc::value_of(type, value) > kSign * clc::value_of(type, old)
             ? value
             : old;
}

Wide replaced(Type, Wide, Wide value) { return value; }

constexpr Operation kSingleOperations[] = {
    {"load", "atomic_store_explicit(p, value, memory_order_relaxed, {2}); old = atomic_load{0}(p{1})", kLoad,
     kEveryType},
    {"store", "atomic_store{0}(p, value{1}); old = atomic_load_explicit(p, memory_order_relaxed, {2})",
     kStore, kEveryType},
    {"exchange", "old = atomic_exchange{0}(p, value{1})", kUpdate, kEveryType, kAny, replaced},
    {"compare_exchange_strong", "exchanged = atomic_compare_exchange_strong{0}(p, &old, value{1})", kCompare,
     kNoHalf, kFewValues, replaced},
    {"compare_exchange_weak", "exchanged = atomic_compare_exchange_weak{0}(p, &old, value{1})", kCompare,
     kNoHalf, kFewValues, replaced},
    {"fetch_add", "old = atomic_fetch_add{0}(p, {3}value{1})", kUpdate, kAddable, kTerms, sum<1>},
    {"fetch_sub", "old = atomic_fetch_sub{0}(p, {3}value{1})", kUpdate, kAddable, kTerms, sum<-1>},
    {"fetch_or", "old = atomic_fetch_or{0}(p, value{1})", kUpdate, kIntegersOnly, kOneBitSet,
     [](Type, Wide old, Wide value) { return old | value; }},
    {"fetch_xor", "old = atomic_fetch_xor{0}(p, value{1})", kUpdate, kIntegersOnly, kAny,
     [](Type, Wide old, Wide value) { return old ^ value; }},
    {"fetch_and", "old = atomic_fetch_and{0}(p, value{1})", kUpdate, kIntegersOnly, kOneBitClear,
     [](Type, Wide old, Wide value) { return old & value; }},
    {"fetch_min", "old = atomic_fetch_min{0}(p, value{1})", kUpdate, kOrdered, kAny, extreme<-1>},
    {"fetch_max", "old = atomic_fetch_max{0}(p, value{1})", kUpdate, kOrdered, kAny, extreme<1>},
    {"flag_test_and_set", "old = atomic_flag_test_and_set{0}(p{1})", kUpdate, kFlag, kSet, replaced},
    {"flag_clear", "atomic_flag_clear{0}(p{1}); old = 0", kStore, kFlag, kClear},
    {"fetch_min_nan", "old = atomic_fetch_min{0}(p, value{1})", kUpdate, kRealsOrdered, kSomeNans,
     extreme<-1>},
    {"fetch_max_nan", "old = atomic_fetch_max{0}(p, value{1})", kUpdate, kRealsOrdered, kSomeNans,
     extreme<1>},
    // It is not atomic, so only one work-item comes to each cell.
    {"init",
     "old = value; if (me < CELLS) {{ atomic_init(p, value); old = atomic_load_explicit(p, "
     "memory_order_relaxed, {2}); }}",
     kFixed, kNoHalf},
};

constexpr Operation kComparisonsInMemory[] = {
    {"strong-expected_in_global",
     "global Value* expected = (global Value*)olds + i; "
     "exchanged = atomic_compare_exchange_strong{0}(p, expected, value{1}); old = *expected",
     kCompare, kUintOnly, kFewValues, replaced},
    {"weak-expected_in_local",
     "local Value* expected = (local Value*)(spare + me); *expected = old; "
     "exchanged = atomic_compare_exchange_weak{0}(p, expected, value{1}); old = *expected",
     kCompare, kUintOnly, kFewValues, replaced},
};

// None retries, so none needs another work-item to make progress.
constexpr Operation kRepeatedOperations[] = {
    {"fetch_add", "REPEAT {{ atomic_fetch_add{0}(p, value{1}); old += value; }}", kUpdate, kAddable},
    {"fetch_sub", "REPEAT {{ atomic_fetch_sub{0}(p, value{1}); old -= value; }}", kUpdate, kAddable},
    {"exchange",
     "Value held = 0; REPEAT {{ held = atomic_exchange{0}(p, held + value{1}); old += value; }} old -= held",
     kUpdate, kIntegersOnly},
    {"compare_exchange_strong",
     "Value seen = 0; REPEAT if (atomic_compare_exchange_strong{0}(p, &seen, seen + value{1})) old += value",
     kCompare, kIntegersOnly},
    {"compare_exchange_weak",
     "Value seen = 0; REPEAT if (atomic_compare_exchange_weak{0}(p, &seen, seen + value{1})) old += value",
     kCompare, kIntegersOnly},
    // A flag guards plain memory.
    {"lock",
     "Flag* lock = (Flag*)(p + CELLS); REPEAT if (!atomic_flag_test_and_set_explicit(lock, "
     "memory_order_acquire, {2})) "
     "{{ *(Plain*)p += value; atomic_flag_clear_explicit(lock, memory_order_release, {2}); old += value; }}",
     kFixed, kUintOnly},
};

bool takes(const Operation& operation, const AtomicType& type) {
  const bool is_real = type.type.is_float();
  switch (operation.domain) {
    case kIntegersOnly:
      return !is_real;
    case kRealsOrdered:
      return is_real;
    case kNoHalf:
      return type.type != clc::kHalf;
    case kFlag:
    case kUintOnly:
      return type.name == std::string_view("uint");
    default:
      return true;
  }
}

void add_type_needs(Needs& needs, const Operation& operation, const AtomicType& atomic, const Space& space) {
  const Type type = atomic.type;
  if (atomic.is_address) {
    needs.emplace_back(kAddressAtomics);
  } else if (type.lane_size == 8) {
    needs.insert(needs.end(), {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics",
                               type.is_float() ? "__opencl_c_fp64" : "__opencl_c_int64"});
  }
  if (type == clc::kHalf) needs.emplace_back("cl_khr_fp16");
  const bool orders = operation.domain == kOrdered || operation.domain == kRealsOrdered;
  const bool computes = orders || operation.domain == kAddable;
  if (!type.is_float() || (!computes && type != clc::kHalf)) return;
  for (const std::string_view memory : {"global", "local"}) {
    if (space.pointer != memory && space.pointer != std::string_view("generic")) continue;
    needs.push_back(fmt::format("__opencl_c_ext_fp{}_{}_atomic_{}", type.bits(), memory,
                                orders     ? "min_max"
                                : computes ? "add"
                                           : "load_store"));
  }
}

}  // namespace

std::span<const Operation> single_operations() { return kSingleOperations; }
std::span<const Operation> comparisons_in_memory() { return kComparisonsInMemory; }
std::span<const Operation> repeated_operations() { return kRepeatedOperations; }

std::vector<Form> every_form(Operation::Access access) {
  // An order, and that of a failed comparison, which is no stronger and releases nothing.
  using Orders = std::vector<std::pair<const char*, const char*>>;
  const Orders orders[] = {
      {{"relaxed", ""}, {"acquire", ""}, {"seq_cst", ""}},
      {{"relaxed", ""}, {"release", ""}, {"seq_cst", ""}},
      {{"relaxed", ""}, {"acquire", ""}, {"release", ""}, {"acq_rel", ""}, {"seq_cst", ""}},
      {{"relaxed", "relaxed"},
       {"acquire", "relaxed"},
       {"acquire", "acquire"},
       {"release", "relaxed"},
       {"acq_rel", "relaxed"},
       {"acq_rel", "acquire"},
       {"seq_cst", "relaxed"},
       {"seq_cst", "acquire"},
       {"seq_cst", "seq_cst"}}};
  if (access == kFixed) return {};
  std::vector<Form> forms(1);
  for (const auto& [order, failure_order] : orders[access]) {
    for (const char* scope : {"", "sub_group", "work_group", "device", "all_svm_devices"})
      forms.push_back({order, scope, failure_order});
  }
  // Only another name.
  forms.push_back(forms.back());
  forms.back().scope = "all_devices";
  return forms;
}

void add_use(std::vector<Use>& uses, const Operation& operation, const AtomicType& type, const Form& form,
             const Space& space) {
  if (!takes(operation, type)) return;
  Use use{{}, &operation, type, form, space};
  use.kin = operation.label;
  // A compiler is known to crash on a comparison of reals.
  use.batch = type.type.is_float() && operation.access == kCompare ? "real comparisons" : "";
  if (form.scope == "sub_group") use.batch += space.label;
  use.number = uses.size();
  use.label = operation.domain == kFlag ? operation.label : fmt::format("{}-{}", operation.label, type.name);
  use.label += fmt::format("-{}", space.label);
  std::string arguments;
  for (const std::string& order : {form.order, operation.access == kCompare ? form.failure_order : ""}) {
    if (order.empty()) continue;
    use.label += "-" + order;
    arguments += ", memory_order_" + order;
    add_needs(use.needs, order);
  }
  if (!form.scope.empty()) {
    use.label += "-" + form.scope;
    arguments += ", memory_scope_" + form.scope;
  }
  if (form.order.empty()) add_needs(use.needs, "seq_cst");
  add_needs(use.needs, form.effective_scope());
  if (space.pointer == std::string_view("generic"))
    use.needs.emplace_back("__opencl_c_generic_address_space");
  add_type_needs(use.needs, operation, type, space);

  const std::string statement =
      fmt::format(fmt::runtime(operation.statement), form.order.empty() ? "" : "_explicit", arguments,
                  fmt::format("memory_scope_{}", form.effective_scope()),
                  type.name == std::string_view("uintptr_t") ? "(ptrdiff_t)" : "");
  use.text = fmt::format("  CASE({}, atomic_{}, {}, {}, {})\n", use.number,
                         operation.domain == kFlag ? "flag" : type.name, type.name, space.pointer, statement);
  uses.push_back(std::move(use));
}

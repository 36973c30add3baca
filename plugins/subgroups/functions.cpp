#include "functions.hpp"

#include <fmt/core.h>

#include <cmath>
#include <span>

#include <ocltst/clc/conversions.hpp>

using clc::Type;
using clc::Value;
using clc::Wide;
using enum Function::Takes;
using enum Function::Gives;
using enum Function::Values;
using enum Function::Index;

Type Function::result(Type type) const {
  return gives == kSame ? type : gives == kTruth ? clc::kInt : gives == kCount ? clc::kUint : kBallot;
}

namespace {

using Result = std::optional<Value>;
using Reference = std::function<Results(const Meeting&)>;
using In = const Meeting&;

Value truth(bool holds) { return Value::filled(clc::kInt, holds); }

// Reductions and scans.

struct Operator {
  const char* name;
  Function::Takes takes;
  Function::Values values;
  Wide (*identity)(Type);
  Wide (*apply)(Type, Wide, Wide);
};

template <int kNumber>
Wide number(Type type) {
  return clc::rounded(type, kNumber);
}

template <class Operation>
Wide arithmetic(Type type, Wide a, Wide b) {
  if (type.is_float()) return clc::rounded(type, Operation()(clc::value_of(type, a), clc::value_of(type, b)));
  return clc::wrap(type, Operation()(clc::bits_of(type, a), clc::bits_of(type, b)));
}

bool is_less(Type type, Wide a, Wide b) { return clc::value_of(type, a) < clc::value_of(type, b); }

constexpr Operator kOperators[] = {
    {"add", kScalars, kTerms, number<0>, arithmetic<std::plus<>>},
    {"min", kScalars, kAny, [](Type t) { return t.is_float() ? clc::rounded(t, HUGE_VALL) : clc::most(t); },
     [](Type t, Wide a, Wide b) { return is_less(t, a, b) ? a : b; }},
    {"max", kScalars, kAny, [](Type t) { return t.is_float() ? clc::rounded(t, -HUGE_VALL) : clc::least(t); },
     [](Type t, Wide a, Wide b) { return is_less(t, a, b) ? b : a; }},
    {"mul", kScalars, kFactors, number<1>, arithmetic<std::multiplies<>>},
    {"and", kIntegerScalars, kMostlyOnes, number<-1>, [](Type, Wide a, Wide b) { return a & b; }},
    {"or", kIntegerScalars, kMostlyZeros, number<0>, [](Type, Wide a, Wide b) { return a | b; }},
    {"xor", kIntegerScalars, kAny, number<0>, [](Type, Wide a, Wide b) { return a ^ b; }},
    {"logical_and", kPredicate, kTruths, number<1>, [](Type, Wide a, Wide b) -> Wide { return a && b; }},
    {"logical_or", kPredicate, kTruths, number<0>, [](Type, Wide a, Wide b) -> Wide { return a || b; }},
    {"logical_xor", kPredicate, kTruths, number<0>, [](Type, Wide a, Wide b) -> Wide { return !a != !b; }},
};
constexpr std::span kCoreOperators = std::span(kOperators).first<3>();
constexpr size_t kFirstLogical = 7;
constexpr const Operator &kAll = kOperators[kFirstLogical], &kSome = kOperators[kFirstLogical + 1];

enum class Fold { kReduce, kInclusive, kExclusive, kClustered };

Results folded(In call, const Operator& op, Fold fold) {
  const Type type = call.members.front().x.type;
  const size_t size = call.members.size(), step = fold == Fold::kClustered ? call.cluster_size : size;
  Results results(size);
  for (size_t first = 0; first < size; first += step) {
    const size_t end = std::min(first + step, size);
    Wide total = op.identity(type);
    for (size_t id = first; id < end; ++id) {
      if (fold == Fold::kExclusive) results[id] = Value::filled(type, total);
      if (call.members[id].active) total = op.apply(type, total, call.members[id].x.lane(0));
      if (fold == Fold::kInclusive) results[id] = Value::filled(type, total);
    }
    if (fold == Fold::kReduce || fold == Fold::kClustered)
      std::fill_n(&results[first], end - first, Value::filled(type, total));
  }
  return results;
}

Function folding(std::string name, const Operator& op, Fold fold = Fold::kReduce) {
  return {std::move(name),
          fold == Fold::kClustered ? "x, CLUSTER_SIZE" : "x",
          [&op, fold](In call) { return folded(call, op, fold); },
          op.takes,
          op.takes == kPredicate ? kTruth : kSame,
          op.values};
}

Functions with_folds(Functions functions, const char* prefix, std::span<const Operator> operators) {
  for (const auto& [name, fold] : {std::pair{"reduce", Fold::kReduce},
                                   {"scan_inclusive", Fold::kInclusive},
                                   {"scan_exclusive", Fold::kExclusive}}) {
    for (const Operator& op : operators)
      functions.push_back(folding(fmt::format("{}_{}_{}", prefix, name, op.name), op, fold));
  }
  return functions;
}

// The rest are told for one work-item.

Reference each(std::function<Result(In, size_t id)> one) {
  return [one = std::move(one)](In call) {
    Results results(call.members.size());
    for (size_t id = 0; id < results.size(); ++id) results[id] = one(call, id);
    return results;
  };
}

// A function that gives the x of another work-item.
Function moving(const char* name, const char* arguments, Function::Index index,
                size_t (*source)(In, size_t id, size_t n), Function::Takes takes = kScalars) {
  const auto one = [source](In call, size_t id) {
    const size_t from = source(call, id, call.members[id].n);
    return from < call.members.size() && call.members[from].active ? Result(call.members[from].x) : Result();
  };
  return {name, arguments, each(one), takes, kSame, kAny, index};
}

size_t at_index(In, size_t, size_t n) { return n; }

size_t first_active(In call, size_t = 0, size_t = 0) {
  return std::ranges::find(call.members, true, &Member::active) - call.members.begin();
}

// Compilers have other code for a constant in the place of n.
Functions with_constants(Functions functions, Function::Index constant) {
  for (Function function : Functions(functions)) {
    function.arguments.replace(function.arguments.find('n'), 1, 1, constant == kZero ? '0' : '1');
    function.index = constant;
    function.variant = "constant";
    functions.push_back(std::move(function));
  }
  return functions;
}

Functions of_extension(const char* extension, Functions functions) {
  for (Function& function : functions) function.extension = extension;
  return functions;
}

Result all_equal(In call, size_t id) {
  const Value& mine = call.members[id].x;
  // Whether a lone NaN is compared with itself is unclear.
  if (clc::is_nan(mine.type, mine.lane(0)) && std::ranges::count(call.members, true, &Member::active) == 1)
    return std::nullopt;
  return truth(std::ranges::all_of(call.members, [&](const Member& other) {
    return !other.active ||
           clc::value_of(mine.type, other.x.lane(0)) == clc::value_of(mine.type, mine.lane(0));
  }));
}

// Ballots.

bool has_bit(In call, size_t id, size_t bit) { return call.members[id].x.bits[bit / 32] >> bit % 32 & 1; }

Function giving_bits(const char* name, const char* arguments, bool (*is_set)(In, size_t id, size_t bit)) {
  const auto one = [is_set](In call, size_t id) {
    Value ballot{kBallot};
    for (size_t bit = 0; bit < call.max_size; ++bit)
      ballot.bits[bit / 32] |= uint64_t{is_set(call, id, bit)} << bit % 32;
    return ballot;
  };
  return {name, arguments, each(one), kPredicate, kBallotBits, kTruths};
}

Value bits_below(In call, size_t id, size_t end) {
  size_t count = 0;
  for (size_t bit = 0; bit < end; ++bit) count += has_bit(call, id, bit);
  return Value::filled(clc::kUint, count);
}

template <bool kHighest>
Result found_bit(In call, size_t id) {
  if (bits_below(call, id, call.members.size()).lane(0) == 0) return std::nullopt;
  size_t bit = kHighest ? call.max_size - 1 : 0;
  while (!has_bit(call, id, bit)) kHighest ? --bit : ++bit;
  return Value::filled(clc::kUint, bit);
}

Function counting(const char* name, Result (*one)(In, size_t id)) {
  return {name, "x", each(one), kBits, kCount, kBallots};
}

}  // namespace

Functions core_functions() {
  Functions functions =
      with_constants({moving("sub_group_broadcast", "x, n", kOneMember, at_index, kVectors)}, kZero);
  functions.back().takes = kScalars;
  functions.insert(functions.end(), {folding("sub_group_all", kAll), folding("sub_group_any", kSome)});
  return with_folds(functions, "sub_group", kCoreOperators);
}

Functions ballot_functions() {
  return of_extension(
      "cl_khr_subgroup_ballot",
      {moving("sub_group_non_uniform_broadcast", "x, n", kOneMember, at_index, kVectors),
       moving("sub_group_broadcast_first", "x", kZero, first_active),
       giving_bits("sub_group_ballot", "x",
                   [](In call, size_t, size_t bit) {
                     return bit < call.members.size() && call.members[bit].active &&
                            call.members[bit].x.lane(0);
                   }),
       {"sub_group_inverse_ballot", "x",
        each([](In call, size_t id) { return truth(has_bit(call, id, id)); }), kBits, kTruth, kOneBallot},
       {"sub_group_ballot_bit_extract", "x, n",
        each([](In call, size_t id) { return truth(has_bit(call, id, call.members[id].n)); }), kBits, kTruth,
        kBallots, kEachMember},
       counting("sub_group_ballot_bit_count",
                [](In call, size_t id) -> Result { return bits_below(call, id, call.max_size); }),
       counting("sub_group_ballot_inclusive_scan",
                [](In call, size_t id) -> Result { return bits_below(call, id, id + 1); }),
       counting("sub_group_ballot_exclusive_scan",
                [](In call, size_t id) -> Result { return bits_below(call, id, id); }),
       counting("sub_group_ballot_find_lsb", found_bit<false>),
       counting("sub_group_ballot_find_msb", found_bit<true>),
       giving_bits("get_sub_group_eq_mask", "", [](In, size_t id, size_t bit) { return bit == id; }),
       giving_bits("get_sub_group_ge_mask", "", [](In, size_t id, size_t bit) { return bit >= id; }),
       giving_bits("get_sub_group_gt_mask", "", [](In, size_t id, size_t bit) { return bit > id; }),
       giving_bits("get_sub_group_le_mask", "", [](In, size_t id, size_t bit) { return bit <= id; }),
       giving_bits("get_sub_group_lt_mask", "", [](In, size_t id, size_t bit) { return bit < id; })});
}

Functions vote_functions() {
  return of_extension(
      "cl_khr_subgroup_non_uniform_vote",
      {{"sub_group_elect", "", each([](In call, size_t id) { return truth(id == first_active(call)); }),
        kPredicate, kTruth},
       folding("sub_group_non_uniform_all", kAll),
       folding("sub_group_non_uniform_any", kSome),
       {"sub_group_non_uniform_all_equal", "x", each(all_equal), kScalars, kTruth, kNearlyEqual}});
}

Functions non_uniform_arithmetic() {
  return of_extension("cl_khr_subgroup_non_uniform_arithmetic",
                      with_folds({}, "sub_group_non_uniform", std::span(kOperators).first(kFirstLogical)));
}

Functions non_uniform_logic() {
  return of_extension("cl_khr_subgroup_non_uniform_arithmetic",
                      with_folds({}, "sub_group_non_uniform", std::span(kOperators).subspan(kFirstLogical)));
}

Functions clustered_reductions() {
  Functions functions;
  for (const Operator& op : kOperators)
    functions.push_back(folding(fmt::format("sub_group_clustered_reduce_{}", op.name), op, Fold::kClustered));
  return of_extension("cl_khr_subgroup_clustered_reduce", functions);
}

Functions shuffles() {
  const Functions functions{
      moving("sub_group_shuffle", "x, n", kEachMember, at_index),
      moving("sub_group_shuffle_xor", "x, n", kEachXor, [](In, size_t id, size_t n) { return id ^ n; })};
  return of_extension("cl_khr_subgroup_shuffle", with_constants(functions, kOne));
}

Functions relative_shuffles() {
  const Functions functions{
      moving("sub_group_shuffle_up", "x, n", kEachUp, [](In, size_t id, size_t n) { return id - n; }),
      moving("sub_group_shuffle_down", "x, n", kEachDown, [](In, size_t id, size_t n) { return id + n; })};
  return of_extension("cl_khr_subgroup_shuffle_relative", with_constants(functions, kOne));
}

Functions rotations() {
  const Functions functions{moving("sub_group_rotate", "x, n", kOneDistance,
                                   [](In call, size_t id, size_t n) { return (id + n) % call.max_size; }),
                            moving("sub_group_clustered_rotate", "x, n, CLUSTER_SIZE", kOneDistance,
                                   [](In call, size_t id, size_t n) {
                                     return id - id % call.cluster_size + (id + n) % call.cluster_size;
                                   })};
  return of_extension("cl_khr_subgroup_rotate", with_constants(functions, kOne));
}

Functions work_group_functions() {
  return with_folds({folding("work_group_all", kAll), folding("work_group_any", kSome)}, "work_group",
                    kCoreOperators);
}

Functions work_group_broadcasts() {
  Functions functions;
  for (const char* arguments : {"x, n", "x, X_OF(n), Y_OF(n)", "x, X_OF(n), Y_OF(n), Z_OF(n)"}) {
    functions.push_back(moving("work_group_broadcast", arguments, kOneMember, at_index));
    functions.back().variant = fmt::format("{}d", functions.size());
  }
  return functions;
}

Functions work_group_arithmetic() {
  return of_extension("cl_khr_work_group_uniform_arithmetic",
                      with_folds({}, "work_group", std::span(kOperators).subspan(kCoreOperators.size())));
}

#include <algorithm>
#include <cmath>

#include <ocltst/clc/conversions.hpp>
#include <ocltst/clc/history.hpp>
#include <ocltst/clc/mismatches.hpp>

#include "operations.hpp"

namespace {

using clc::Wide;
using Uses = std::vector<Use>;

constexpr AtomicType kAtomicUint{"uint", clc::kUint}, kAtomicUlong{"ulong", clc::kUlong},
    kAtomicLong{"long", clc::kLong}, kAtomicFloat{"float", clc::kFloat},
    kAtomicDouble{"double", clc::kDouble};
constexpr AtomicType kAtomicTypes[] = {kAtomicUint,
                                       {"int", clc::kInt},
                                       kAtomicUlong,
                                       kAtomicLong,
                                       {"half", clc::kHalf},
                                       kAtomicFloat,
                                       kAtomicDouble,
                                       {"intptr_t", clc::kLong, true},
                                       {"uintptr_t", clc::kUlong, true},
                                       {"size_t", clc::kUlong, true},
                                       {"ptrdiff_t", clc::kLong, true}};
constexpr Space kSpaces[] = {{"global", "global", false},
                             {"local", "local", true},
                             {"generic", "generic", false},
                             {"generic_to_local", "generic", true}};

std::string rule_of(const Use& use) {
  // By the first that the operation's label starts with.
  constexpr std::array<std::string_view, 3> kDefinitions[] = {
      {"load", "7.2", "gives a whole value that was stored in the object"},
      {"store", "7.1", "replaces the object's whole value"},
      {"exchange", "7.3", "replaces the object's value and gives the old one, in one step"},
      {"compare_exchange", "7.4",
       "compares the object's bits with the expected value's, in any address space, and in the same step "
       "stores the desired value if they are equal. Otherwise it updates the expected value"},
      {"fetch", "7.5", "combines the object's value with its operand and gives the old value, in one step"},
      {"flag_test_and_set", "7.7", "sets the flag and tells whether it was set, in one step"},
      {"flag_clear", "7.8", "clears the flag"},
      {"init", "2", "gives the object its value"}};
  const std::string_view label = use.operation->label, name = label.substr(0, label.find("_nan"));
  for (const auto& [start, section, definition] : kDefinitions) {
    if (!label.starts_with(start)) continue;
    const bool is_of_extension =
        use.type.type.is_float() && (start == "fetch" || use.type.type == clc::kHalf);
    return fmt::format("{}: atomic_{} {}.",
                       is_of_extension
                           ? R"(cl_ext_float_atomics, section "Modifications to the OpenCL C Specification")"
                           : fmt::format("OpenCL C, section 6.15.12.{}", section),
                       name, definition);
  }
  return "";
}

// All work-items that the scope takes in work on a few neighbouring cells.
class OperationTest : public AtomicTest {
 protected:
  static constexpr size_t kCells = 2;

  // What one work-item brought and found.
  struct Visit {
    Wide value, compared, old;
    bool exchanged;
  };
  struct Cell {
    Wide first, last;
    std::vector<Visit> visits{};
  };

  explicit OperationTest(const Uses& tested) : uses(tested) {}

  // Gives the cells that were visited. `draw` gives a cell's first value, or else an operand.
  std::vector<Cell> operate(size_t groups, const std::function<Wide(bool for_cell)>& draw, bool compares) {
    set_rule(rule_of(*use));
    const cl::Kernel operation =
        kernel_of("operations.cl", "operate", *use, uses, fmt::format("-D CELLS={} -D ROUNDS=1024", kCells));
    set_cause(fmt::format("atomic_{}", use->operation->label));
    type = use->type.type;
    if (use->type.is_address) type.lane_size = device().getInfo<CL_DEVICE_ADDRESS_BITS>() / 8;
    const std::string scope = use->form.effective_scope();
    const bool by_group = use->space.is_local || scope.ends_with("group");
    const size_t group = std::min<size_t>(64, largest_group(operation)), items = groups * group;
    const size_t per_region = group * sizeof(cl_uint4) / type.size();
    std::vector<Wide> first(groups * per_region), values(items), compared(items);
    std::ranges::generate(first, [&] { return draw(true); });
    std::ranges::generate(values, [&] { return draw(false); });
    if (compares) std::ranges::generate(compared, [&] { return draw(false); });
    const auto memory = buffer_from(clc::pack(type, first)), found = buffer_from(clc::pack(type, compared));
    const auto reports = poisoned_buffer<cl_uint4>(items);

    launch(operation, {.global = items, .local = group}, cl_uint(use->number), cl_uint(use->space.is_local),
           cl_uint(by_group), cl_uint(scope == "sub_group"), memory, buffer_from(clc::pack(type, values)),
           found, reports, cl::Local(group * sizeof(cl_uint4)), cl::Local(group * sizeof(cl_uint2)));

    const auto last = clc::unpack(type, read(memory)), olds = clc::unpack(type, read(found));
    std::map<size_t, Cell> visited;
    for (size_t i = 0; const cl_uint4& report : read(reports)) {
      const size_t index = report.s[0] * per_region + report.s[1];
      if (index >= first.size()) fail(fmt::format("work-item {} did not say which cell it came to", i));
      visited.try_emplace(index, Cell{first[index], last[index]})
          .first->second.visits.push_back({values[i], compared[i], olds[i], report.s[2] != 0});
      ++i;
    }
    std::vector<Cell> cells;
    for (size_t index = 0; index < first.size(); ++index) {
      if (const auto cell = visited.extract(index)) {
        cells.push_back(std::move(cell.mapped()));
      } else if (last[index] != first[index]) {
        fail(fmt::format("cell {}, to which none came, went from {} to {}", index, text(first[index]),
                         text(last[index])));
      }
    }
    return cells;
  }

  std::string text(Wide lane) const { return clc::number_text(type, lane); }

  const Uses& uses;
  Axis<Use> use{this, "use", uses};
  clc::Type type;
};

// What each work-item finds, and the cells at the end, must fit some order of whole operations.
class HistoryTest : public OperationTest {
 protected:
  using OperationTest::OperationTest;

  void run() override {
    clc::Mismatches mismatches(*this);
    auto cells = operate(8, [&](bool for_cell) { return operand(for_cell); }, true);
    for (Cell& cell : cells) {
      cell.last = canonical(cell.last);
      const std::string flaw = use->operation->result ? flaw_in_changes(cell) : flaw_in_stores(cell);
      if (flaw.empty()) continue;
      mismatches.add(
          is_at_edge(cell),
          fmt::format("atomic_{}: {} work-items took a cell from {} to {}, and {}", use->operation->label,
                      cell.visits.size(), text(cell.first), text(cell.last), flaw));
    }
    mismatches.report();
    expect(!cells.empty(), "some cell was visited");
  }

 private:
  Wide quiet_nan() const { return type.sign_bit() - 1; }

  // Whether all would be right if the two zeros were one.
  bool is_at_edge(Cell cell) const {
    if (!type.is_float() || !use->operation->result) return false;
    std::vector lanes{&cell.first, &cell.last};
    for (Visit& visit : cell.visits) lanes.insert(lanes.end(), {&visit.value, &visit.compared, &visit.old});
    for (Wide* lane : lanes) *lane = *lane == type.sign_bit() ? 0 : *lane;
    return flaw_in_changes(cell).empty();
  }

  // NaNs are alike, and so are the values of a set flag.
  Wide canonical(Wide lane) const {
    if (use->operation->domain == Operation::kFlag) return lane != 0;
    return clc::is_nan(type, lane) ? quiet_nan() : lane;
  }

  Wide operand(bool for_cell) {
    const uint64_t bits = rng().next();
    const Wide one_bit = for_cell ? 0 : Wide{1} << bits % type.bits();
    switch (use->operation->operands) {
      case Operation::kOneBitSet:
        return clc::wrap(type, one_bit);
      case Operation::kOneBitClear:
        return clc::wrap(type, ~one_bit);
      case Operation::kClear:
        return for_cell;
      case Operation::kSet:
        return !for_cell || bits % 4 == 0;
      // The top bit alone tells some apart, as it does the two zeros, which are not the same here.
      case Operation::kFewValues:
        return clc::wrap(type, (bits & type.sign_bit()) | clc::rounded(type, bits % 2));
      case Operation::kSomeNans:
        if (bits % 3 == 0) return quiet_nan();
        break;
      // Their sums are exact, even in a half.
      case Operation::kTerms:
        if (type.is_float()) return clc::rounded(type, (bits % 2 ? 0.25 : -0.25) * (1 + bits / 2 % 7));
        break;
      case Operation::kAny:
        break;
    }
    ocltst::Bytes bytes = random_bytes(type.size());
    clc::make_normal(type, bytes);
    return clc::unpack(type, bytes)[0];
  }

  std::string flaw_in_changes(const Cell& cell) const {
    const Operation& operation = *use->operation;
    const bool is_weak = std::string_view(operation.statement).find("weak") != std::string_view::npos;
    clc::Changes changes;
    for (const auto& [value, compared, found, exchanged] : cell.visits) {
      const Wide old = canonical(found);
      if (operation.access == Operation::kCompare && exchanged != (old == compared) &&
          (exchanged || !is_weak)) {
        return fmt::format("one that expected {} returned {}, with {} as the value found", text(compared),
                           exchanged, text(old));
      }
      changes.emplace(old, exchanged ? operation.result(type, old, value) : old);
    }
    return clc::flaw_in_history(type, cell.first, changes, cell.last);
  }

  // Each stores and then loads, so none finds the first value, or parts of two.
  std::string flaw_in_stores(const Cell& cell) const {
    const auto was_stored = [&](Wide lane) {
      return std::ranges::count(cell.visits, lane, &Visit::value) > 0;
    };
    for (const Visit& visit : cell.visits) {
      if (!was_stored(visit.old))
        return fmt::format("one stored {} and then loaded {}, which none stored", text(visit.value),
                           text(visit.old));
    }
    return was_stored(cell.last) ? "" : "none stored that";
  }
};

constexpr const char* kFormsRule =
    "OpenCL C, section 6.15.12.7: each atomic function acts on its object in one step, in every order, "
    "scope, type and address space that the device has.";

// Every order and scope, in one type.
template <const AtomicType& kType>
struct Forms : HistoryTest {
  static Uses listed() {
    Uses made;
    for (const Space& space : std::span(kSpaces).first(3)) {
      for (const Operation& operation : single_operations()) {
        if (operation.domain == Operation::kRealsOrdered) continue;
        for (const Form& form : every_form(operation.access)) add_use(made, operation, kType, form, space);
      }
    }
    return made;
  }

  Forms() : HistoryTest(once<listed>()) {}
};
const ocltst::Register<Forms<kAtomicUint>> forms_test("Forms", {.rule = kFormsRule});
const ocltst::Register<Forms<kAtomicLong>> long_forms_test("FormsOfLong",
                                                           {.tags = {"slow"}, .rule = kFormsRule});
const ocltst::Register<Forms<kAtomicFloat>> float_forms_test("FormsOfFloat",
                                                             {.tags = {"slow"}, .rule = kFormsRule});

// Every type, in the form that all devices have and in the one with no order or scope.
struct Types : HistoryTest {
  static Uses listed() {
    Uses made;
    for (const AtomicType& atomic : kAtomicTypes) {
      for (const Space& space : kSpaces) {
        for (const Operation& operation : single_operations()) {
          if (operation.access == Operation::kFixed) {
            add_use(made, operation, atomic, {"relaxed", "work_group"}, space);
          } else {
            add_use(made, operation, atomic, {"relaxed", "work_group", "relaxed"}, space);
            add_use(made, operation, atomic, {}, space);
          }
        }
      }
    }
    return made;
  }

  Types() : HistoryTest(once<listed>()) {}
};
OCLTST_TEST(Types, .rule = kFormsRule);

constexpr const char* kExpectedRule =
    "OpenCL C, section 6.15.12.7.4: the expected value of a compare-exchange may be in private, local or "
    "global memory, and gets the object's value if the two differ.";

template <size_t kSpace>
struct Expected : HistoryTest {
  static Uses listed() {
    Uses made;
    for (const Operation& operation : comparisons_in_memory())
      add_use(made, operation, kAtomicUint, {"relaxed", "work_group", "relaxed"}, kSpaces[kSpace]);
    return made;
  }

  Expected() : HistoryTest(once<listed>()) {}
};
const ocltst::Register<Expected<0>> expected_test("Expected", {.rule = kExpectedRule});
const ocltst::Register<Expected<1>> local_expected_test("ExpectedOfLocal",
                                                        {.tags = {"slow"}, .rule = kExpectedRule});

// Work-groups keep at a cell for long enough to meet there.
struct Contention : OperationTest {
  static Uses listed() {
    Uses made;
    for (const AtomicType& atomic : {kAtomicUint, kAtomicUlong, kAtomicFloat, kAtomicDouble}) {
      for (const Operation& operation : repeated_operations()) {
        const char* order = operation.access == Operation::kFixed ? "acq_rel" : "relaxed";
        add_use(made, operation, atomic, {order, "device", order}, kSpaces[0]);
        add_use(made, operation, atomic, {order, "work_group", order}, kSpaces[0]);
        add_use(made, operation, atomic, {order, "work_group", order}, kSpaces[1]);
      }
    }
    return made;
  }

  Contention() : OperationTest(once<listed>()) {}

  void run() override {
    const auto draw = [&](bool for_cell) -> Wide {
      if (for_cell) return 0;
      return type.is_float() ? clc::rounded(type, 1 + rng().next() % 7) : clc::wrap(type, rng().next() | 1);
    };
    for (const Cell& cell : operate(8, draw, false)) {
      Wide total = 0;
      for (const Visit& visit : cell.visits) {
        total = type.is_float()
                    ? clc::rounded(type, clc::value_of(type, total) + clc::value_of(type, visit.old))
                    : clc::wrap(type, total + visit.old);
      }
      expect(cell.last == total,
             fmt::format("{}: {} work-items added {} to a cell of 0, which has {}", use->operation->label,
                         cell.visits.size(), text(total), text(cell.last)));
      expect(std::ranges::count(cell.visits, 0, &Visit::old) < std::ssize(cell.visits),
             "some work-item changed the cell");
    }
  }
};
OCLTST_TEST(Contention, .rule =
                            "OpenCL API, section 3.3.9.1: an atomic update reads the value just before its "
                            "own, so none is lost.");

}  // namespace

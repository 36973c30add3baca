#include "machine.hpp"

#include <cstring>
#include <numeric>

#include "forms.hpp"

namespace ocltst::fuzz::kernel {
namespace {

constexpr int kMostRuns = 8;
constexpr size_t kSeveralItems = SIZE_MAX;
constexpr size_t kAtomicFunctions = SIZE_MAX - 1;

bool is_private(const Variable& variable) {
  return variable.is_scoped() || variable.space == Space::kPrivate;
}

}  // namespace

Evaluation settle(Program& program, size_t budget) {
  for (int run = 0; run < kMostRuns; ++run) {
    if (auto evaluation = Machine(program, budget).run()) return std::move(*evaluation);
  }
  throw OverBudget();
}

Bytes contents_of(const Program& program, int variable) {
  const DataType type = program.type_of(variable);
  const std::vector<Value>& data = program.variables[variable].data;
  Bytes bytes(program.size_of(type));
  for (size_t i = 0; !data.empty() && i * type.plain.size() < bytes.size(); ++i)
    data[i % data.size()].store(&bytes[i * type.plain.size()]);
  return bytes;
}

Machine::Machine(Program& program, size_t budget)
    : program_(program),
      budget_(budget),
      sizes_(program.variables.size()),
      cells_(sizes_.size()),
      leaving_(sizes_.size()),
      continuing_(sizes_.size()) {
  result_.memory.resize(sizes_.size());
  for (Function& function : program.functions) walk(function.body, [](Node& node) { node.reached = false; });
  for (const int id : program.used_variables()) {
    Variable& variable = program.variables[id];
    const DataType type = program.type_of(id);
    sizes_[id] = variable.role == Variable::kPointer ? sizeof(Address) : program.size_of(type);
    Bytes& memory = result_.memory[id];
    if (variable.role == Variable::kTable) {
      memory = fetch(variable.initializer, 0);
    } else if (variable.is_scoped()) {
      memory.resize(sizes_[id] * program.launch.group_size());
    } else {
      memory = contents_of(program, id);
    }
    if (!is_private(variable) && !variable.read_only) cells_[id].resize(type.count);
  }
}

std::optional<Evaluation> Machine::run() {
  Function& kernel = program_.functions[0];
  for (group_ = 0; group_ < program_.launch.group_count(); ++group_) {
    fence(kLocalFence | kGlobalFence);
    groups_first_epoch_ = global_epoch_;
    for (size_t id = 0; id < cells_.size(); ++id) {
      if (program_.variables[id].space == Space::kLocal) std::ranges::fill(cells_[id], Cell{});
    }
    Items items(program_.launch.group_size());
    std::iota(items.begin(), items.end(), 0);
    execute(kernel.body, items);
    leaving(kernel.result).clear();
  }
  if (mended_) return std::nullopt;
  return std::move(result_);
}

void Machine::spend(size_t steps) {
  result_.steps += steps;
  if (result_.steps > budget_) throw OverBudget();
}

Value Machine::evaluate(Node& expression, Item item) {
  const Type type = expression.type.plain;
  spend(1 + type.lanes / 2);
  const std::optional<Value> value = expression.form->evaluate
                                         ? expression.form->evaluate(expression, *this, item)
                                         : load(locate(expression, item), type, item);
  if (!value) {
    expression = expression.form->mend(expression);
    note_mend();
    return evaluate(expression, item);
  }
  if (!expression.reached) expression.value = *value;
  expression.reached = true;
  return *value;
}

void Machine::execute(Node& statement, Items& items) {
  if (items.empty()) return;
  spend(1 + items.size() / 4);
  statement.reached = true;
  if (statement.form->needs_group) {
    if (items.size() != program_.launch.group_size()) throw IllDefined("only part of a group meets");
    ++meetings_;
  }
  statement.form->execute(statement, *this, items);
}

Items Machine::split(Node& condition, Items& items) {
  Items taken, others;
  for (const Item item : items) (holds(condition, item) ? taken : others).push_back(item);
  items = std::move(taken);
  return others;
}

void Machine::call(Node& call, Items& items) {
  Function& function = program_.functions[call.id];
  for (const Item item : items) {
    // An argument may call the same function, so all come before any parameter is set.
    std::vector<Bytes> arguments;
    arguments.reserve(call.kids.size());
    for (Node& argument : call.kids) arguments.push_back(fetch(argument, item));
    for (size_t i = 0; i < arguments.size(); ++i)
      put({size_t(function.parameters[i]), 0}, arguments[i], item);
  }
  execute(function.body, items);
  join(items, leaving(function.result));
}

uint8_t* Machine::bytes_at(Address address, size_t size, Item item, Access access) {
  if (!cells_[address.variable].empty()) check_sharing(address, size, item, access);
  const size_t start = program_.variables[address.variable].is_scoped() ? item * sizes_[address.variable] : 0;
  return &result_.memory[address.variable].at(start + address.offset);
}

void Machine::check_sharing(Address address, size_t size, Item item, Access access) {
  std::vector<Cell>& cells = cells_[address.variable];
  const size_t cell_size = sizes_[address.variable] / cells.size();
  Cell& cell = cells.at(address.offset / cell_size);
  const bool local = program_.variables[address.variable].space == Space::kLocal;
  const Visit now{access == Access::kUpdate ? kAtomicFunctions : group_ * program_.launch.group_size() + item,
                  local ? local_epoch_ : global_epoch_};
  const auto by_other_group = [&](Visit past) {
    return !local && past.epoch != 0 && past.epoch < groups_first_epoch_;
  };
  const auto races = [&](Visit past) {
    return past.who != now.who && (past.epoch == now.epoch || by_other_group(past));
  };
  if (local && cell.write.epoch == 0 && (access != Access::kWrite || size < cell_size))
    throw IllDefined("local memory is used before it is set");
  if (races(cell.write) || (access != Access::kRead && (races(cell.read) || cell.read_by_other_group)))
    throw IllDefined("two items race");
  if (access != Access::kRead) {
    cell.write = now;
    return;
  }
  if (!local && cell.write.epoch != 0 && cell.write.who != now.who) note("global_exchange");
  cell.read_by_other_group |= by_other_group(cell.read);
  cell.read = {races(cell.read) ? kSeveralItems : now.who, now.epoch};
}

Value Machine::load(Address address, Type type, Item item) {
  return Value::load(type, bytes_at(address, type.size(), item, Access::kRead));
}

void Machine::store(Address address, const Value& value, Item item) {
  value.store(bytes_at(address, value.type.size(), item, Access::kWrite));
}

void Machine::assign(Node& place, const Value& value, Item item) {
  if (!place.is(kSwizzle)) return store(locate(place, item), value, item);
  const Address address = locate(place.kids[0], item);
  Value whole = load(address, place.kids[0].type.plain, item);
  for (size_t i = 0; i < place.text.size(); ++i) whole.bits[kLaneDigits.find(place.text[i])] = value.bits[i];
  store(address, whole, item);
}

Bytes Machine::fetch(Node& source, Item item) {
  Bytes bytes(source.form->is_pointer ? sizeof(Address) : program_.size_of(source.type));
  spend(1 + bytes.size() / 64);
  if (source.form->is_pointer) {
    const Address address = locate(source, item);
    std::memcpy(bytes.data(), &address, sizeof address);
  } else if (source.type.is_plain()) {
    evaluate(source, item).store(bytes.data());
  } else if (source.is(kBraces)) {
    auto next = bytes.begin();
    for (Node& part : source.kids) next = std::ranges::copy(fetch(part, item), next).out;
  } else {
    std::memcpy(bytes.data(), bytes_at(locate(source, item), bytes.size(), item, Access::kRead),
                bytes.size());
  }
  return bytes;
}

void Machine::put(Address address, const Bytes& bytes, Item item) {
  std::ranges::copy(bytes, bytes_at(address, bytes.size(), item, Access::kWrite));
}

void Machine::fill(Address address, Node& source, Item item) {
  if (source.type.is_plain() && !source.form->is_pointer) return store(address, evaluate(source, item), item);
  put(address, fetch(source, item), item);
}

Address Machine::pointee(int pointer, Item item) {
  Address address{};
  std::memcpy(&address, bytes_at({size_t(pointer), 0}, sizeof address, item, Access::kRead), sizeof address);
  return address;
}

uint8_t* Machine::atomically(Address address, size_t size) {
  return bytes_at(address, size, 0, Access::kUpdate);
}

void Machine::fence(int fences) {
  if (fences & kLocalFence) ++local_epoch_;
  if (fences & kGlobalFence) ++global_epoch_;
}

}  // namespace ocltst::fuzz::kernel

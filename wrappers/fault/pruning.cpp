#include "pruning.hpp"

#include <cstring>
#include <deque>

#include "rows.hpp"

namespace ocltst::fault {
namespace {

class Pruner {
 public:
  explicit Pruner(const std::function<bool(api::Word)>& is_left_out) : is_left_out_(is_left_out) {}

  // Points `call`, which may be the members of a struct, to pruned copies. False if nothing is left of it.
  bool prune(api::Call& call) {
    if (call.function.position_of(Part::command)) return !is_left_out_(call.argument(Part::command));
    const auto& parameters = call.function.parameters;
    for (size_t position = 0; position < parameters.size(); ++position) {
      const api::Function* row = api::row_of(parameters[position]);
      const bool has_structs = row && row->struct_size != 0 && !parameters[position].out &&
                               call.arguments[position] != 0 && call.length_of(position) != 0;
      if (has_structs && !prune_list(call, position, *row)) return false;
    }
    return true;
  }

 private:
  bool prune_list(api::Call& call, size_t position, const api::Function& row) {
    const api::Parameter& list = call.function.parameters[position];
    const bool holds_addresses = list.type == api::Type::structure_pointer;
    std::vector<size_t> kept;
    Bytes& elements = copies_.emplace_back();
    for (size_t i = 0; i < call.length_of(position); ++i) {
      const char* given = holds_addresses ? call.pointer<const char*>(position)[i]
                                          : call.pointer<const char>(position) + i * row.struct_size;
      const char* copy = given ? pruned(row, given) : nullptr;
      if (given && !copy) continue;
      kept.push_back(i);
      append(elements, holds_addresses ? static_cast<const void*>(&copy) : copy,
             holds_addresses ? sizeof copy : row.struct_size);
    }
    if (kept.size() == call.length_of(position) || list.length) {
      call.arguments[position] = reinterpret_cast<api::Word>(elements.data());
      if (list.length) keep_in_step(call, position, kept);
    }
    return !kept.empty();
  }

  // Null if nothing is left of the struct.
  const char* pruned(const api::Function& row, const char* given) {
    api::Call members = api::members_of(row, given);
    if (!prune(members)) return nullptr;
    Bytes& copy = copies_.emplace_back(given, given + row.struct_size);
    for (size_t i = 0; i < row.parameters.size(); ++i)
      std::memcpy(&copy[row.parameters[i].offset], &members.arguments[i], row.parameters[i].width());
    return copy.data();
  }

  // Other arrays of the list's length lose the same elements.
  void keep_in_step(api::Call& call, size_t list, const std::vector<size_t>& kept) {
    const auto& parameters = call.function.parameters;
    for (size_t position = 0; position < parameters.size(); ++position) {
      const api::Parameter& other = parameters[position];
      if (position == list || other.out || other.length != parameters[list].length ||
          call.arguments[position] == 0)
        continue;
      const size_t width = api::Parameter{.type = other.type}.width();
      Bytes& elements = copies_.emplace_back();
      for (const size_t i : kept) append(elements, call.pointer<const char>(position) + i * width, width);
      call.arguments[position] = reinterpret_cast<api::Word>(elements.data());
    }
    call.arguments[*parameters[list].length] = kept.size();
  }

  using Bytes = std::vector<char>;

  static void append(Bytes& bytes, const void* more, size_t size) {
    bytes.insert(bytes.end(), static_cast<const char*>(more), static_cast<const char*>(more) + size);
  }

  const std::function<bool(api::Word)>& is_left_out_;
  std::deque<Bytes> copies_;
};

}  // namespace

void update_all_but(api::Call& call, const std::function<bool(api::Word)>& is_left_out) {
  Pruner pruner(is_left_out);
  api::Call rest = call;
  if (!pruner.prune(rest)) return call.fail(CL_SUCCESS);
  rest.proceed();
  call.result = rest.result;
}

}  // namespace ocltst::fault

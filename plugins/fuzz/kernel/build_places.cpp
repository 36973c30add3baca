// Draws places and pointers. An item touches only its own element of shared memory, unless that is published.
#include "builder.hpp"

namespace ocltst::fuzz::kernel {
namespace {

Node address_of(Node place) {
  const DataType type = place.type;
  return {.form = &kAddress, .type = type, .kids = {std::move(place)}};
}

// A pointer to a member of a union would break the rules of aliasing.
bool is_in_union(const Program& program, const Node& place) {
  if (place.is(kName)) return false;
  return (place.is(kMember) && program.records[place.kids[0].type.record].is_union) ||
         is_in_union(program, place.kids[0]);
}

const Variable& pointed_at(const Program& program, const Node& address) {
  return program.variables[root_of(address.is(kChooseAddress) ? address.kids[1] : address)];
}

}  // namespace

bool Builder::serves(const Context& context, int id, Purpose purpose, bool uniform) {
  const Variable& candidate = variable(id);
  if (purpose == Purpose::kRead) return candidate.uniform || !uniform;
  if (purpose == Purpose::kPoint && candidate.is_volatile) return false;
  if (candidate.read_only) return purpose == Purpose::kPoint && candidate.space != Space::kPrivate;
  if (candidate.uniform) return purpose == Purpose::kWrite && uniform && context.together;
  const bool may_alias = candidate.role == Variable::kPointer && candidate.space != Space::kPrivate;
  return context.published == kNone || (id != context.published && !may_alias);
}

int Builder::pick_variable(const Context& context, Purpose purpose, bool uniform,
                           std::optional<Type> preferred) {
  std::vector<unsigned> weights;
  for (const int id : context.variables) {
    const Variable& candidate = variable(id);
    const unsigned weight = (candidate.type.plain == preferred ? 4 : 1) * (candidate.read_only ? 1 : 2) *
                            (id == context.published ? 4 : 1);
    weights.push_back(serves(context, id, purpose, uniform) ? weight : 0);
  }
  if (std::ranges::all_of(weights, [](unsigned weight) { return weight == 0; })) return kNone;
  return context.variables[dice_.weighted(weights)];
}

// All of a variable that this item may touch.
Node Builder::whole(const Context& context, int id, Want want) {
  if (!variable(id).per_item) return name_of(program_, id);
  if (id == context.published && want.depth >= 0) return others_element(context, id, want);
  return element_of(name_of(program_, id),
                    position(variable(id).space == Space::kLocal ? kInGroup : kInLaunch));
}

Node Builder::others_element(const Context& context, int id, Want want) {
  const Node me = position(kInGroup), size = position(kGroupSize);
  Node index = number(0);
  switch (dice_.below(4)) {
    case 0:
      index = applied("-", {applied("-", {size, number(1)}), me});
      break;
    case 1:
      index = applied("%", {applied("+", {me, number(dice_.between(1, 5))}), size});
      break;
    case 2:
      index = converted(reduced(leaf(context, clc::kUint, {want.depth - 1}), size), clc::kInt);
      break;
    default:
      break;
  }
  if (variable(id).space == Space::kGlobal && program_.launch.group_count() > 1)
    index = applied("+", {applied("-", {position(kInLaunch), me}), index});
  return element_of(name_of(program_, id), index);
}

// An element or a member.
Node Builder::any_part(const Context& context, Node place, Want want) {
  if (const size_t count = place.type.count; count > 0) {
    if (want.depth < 0 || dice_.one_in(3))
      return element_of(std::move(place), number(dice_.below(std::min<size_t>(count, 4))));
    Node index = dice_.one_in(2) ? work_item_number(context, want.uniform)
                                 : leaf(context, clc::kInt, {want.depth - dice_.pick({0, 1}), want.uniform});
    if (index.is(kLiteral)) index = number(count - 1);
    return element_of(std::move(place), std::move(index));
  }
  const std::vector<DataType>& members = program_.records[place.type.record].members;
  const size_t member = dice_.below(members.size());
  return {.form = &kMember, .type = members[member], .id = int(member), .kids = {std::move(place)}};
}

Node Builder::plain_part(const Context& context, Node place, Want want) {
  while (!place.type.is_plain()) place = any_part(context, std::move(place), want);
  return place;
}

std::optional<Node> Builder::place_of_type(const Context& context, const DataType& type, Purpose purpose) {
  for (int tries = 0; tries < 6; ++tries) {
    const int id = pick_variable(context, purpose, false, type.plain);
    if (id == kNone) break;
    Node place = whole(context, id, {0});
    while (place.type != type && !place.type.is_plain()) place = any_part(context, std::move(place), {0});
    if (place.type == type && (purpose != Purpose::kPoint || !is_in_union(program_, place))) return place;
  }
  return std::nullopt;
}

std::optional<Node> Builder::any_address(const Context& context) {
  const int id = has("pointer") ? pick_variable(context, Purpose::kPoint, false) : kNone;
  if (id == kNone) return std::nullopt;
  Node place = whole(context, id, {0});
  while (!place.type.is_plain() && dice_.one_in(2)) {
    Node part = any_part(context, place, {0});
    if (is_in_union(program_, part)) break;
    place = std::move(part);
  }
  Node one = address_of(place);
  const std::optional<Node> other =
      dice_.one_in(2) ? place_of_type(context, place.type, Purpose::kPoint) : std::nullopt;
  if (!other) return one;
  const Variable &first = variable(id), &second = variable(root_of(*other));
  if (first.space != second.space || first.read_only != second.read_only) return one;
  return Node{.form = &kChooseAddress,
              .type = one.type,
              .kids = {condition(context, false), one, address_of(*other)}};
}

Variable Builder::pointer_to(const Node& address) {
  const Variable& object = pointed_at(program_, address);
  const bool is_generic = dice_.one_in(2) && has("generic") && object.space != Space::kConstant;
  return {.role = Variable::kPointer,
          .space = is_generic ? Space::kGeneric : object.space,
          .type = address.type,
          .read_only = object.read_only};
}

std::optional<Node> Builder::with_arguments(const Context& context, Node call, Want want) {
  for (const int id : std::vector(program_.functions[call.id].parameters)) {
    const Variable parameter = variable(id);
    const bool is_pointer = parameter.role == Variable::kPointer;
    const std::optional<Node> argument =
        !is_pointer && parameter.type.is_plain()
            ? expression(context, parameter.type.plain, want)
            : place_of_type(context, parameter.type, is_pointer ? Purpose::kPoint : Purpose::kRead);
    if (!argument) return std::nullopt;
    if (is_pointer) {
      const Variable& object = variable(root_of(*argument));
      const bool converts = parameter.space == Space::kGeneric && object.space != Space::kConstant;
      if ((object.space != parameter.space && !converts) || (object.read_only && !parameter.read_only))
        return std::nullopt;
    }
    call.kids.push_back(is_pointer ? address_of(*argument) : *argument);
  }
  return call;
}

}  // namespace ocltst::fuzz::kernel

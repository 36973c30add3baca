// The forms that stand for memory.
#include <fmt/core.h>

#include "forms.hpp"
#include "machine.hpp"
#include "printer.hpp"

namespace ocltst::fuzz::kernel {
namespace {

bool is_dereferenced(const Node& node, const Program& program) {
  return node.is(kName) && program.variables[node.id].role == Variable::kPointer && node.type.count == 0;
}

Text print_name(const Node& node, Printer& printer) {
  if (is_dereferenced(node, printer.program())) return {"*" + printer.name(node.id), Text::kPrefix};
  return {printer.name(node.id)};
}

Address locate_name(Node& node, Machine& machine, Item item) {
  if (machine.program().variables[node.id].role == Variable::kPointer) return machine.pointee(node.id, item);
  return {size_t(node.id), 0};
}

Text print_member(const Node& node, Printer& printer) {
  const Node& record = node.kids[0];
  if (is_dereferenced(record, printer.program()))
    return {fmt::format("{}->m{}", printer.name(record.id), node.id)};
  return {fmt::format("{}.m{}", printer.text(record), node.id)};
}

Address locate_member(Node& node, Machine& machine, Item item) {
  Address address = machine.locate(node.kids[0], item);
  const Record& record = machine.program().records[node.kids[0].type.record];
  for (int i = 0; i < node.id && !record.is_union; ++i)
    address.offset += machine.program().size_of(record.members[i]);
  return address;
}

Address locate_element(Node& node, Machine& machine, Item item) {
  Node& array = node.kids[0];
  Node& index = node.kids[1];
  const size_t count = (array.is(kName) ? machine.program().type_of(array.id) : array.type).count;
  clc::Wide place = machine.evaluate(index, item).lane(0);
  if (place < 0 || place >= count) {
    index = index.is(kLiteral) ? number(0) : reduced(index, number(count));
    machine.note_mend();
    place = machine.evaluate(index, item).lane(0);
  }
  Address address = machine.locate(array, item);
  address.offset += size_t(place) * machine.program().size_of(node.type);
  return address;
}

Text print_address(const Node& node, Printer& printer) {
  const Node& place = node.kids[0];
  if (is_dereferenced(place, printer.program())) return {printer.name(place.id)};
  return place.type.count > 0 ? Text{printer.text(place)} : Text{"&" + printer.text(place), Text::kPrefix};
}

}  // namespace

const Form kName{.print = print_name, .locate = locate_name};

const Form kMember{.has_target = true, .print = print_member, .locate = locate_member};

const Form kIndex{
    .has_target = true,
    .print =
        [](const Node& node, Printer& printer) {
          return Text{fmt::format("{}[{}]", printer.text(node.kids[0]), printer.text(node.kids[1]))};
        },
    .locate = locate_element};

const Form kAddress{
    .feature = "pointer",
    .has_target = true,
    .is_pointer = true,
    .print = print_address,
    .locate = [](Node& node, Machine& machine, Item item) { return machine.locate(node.kids[0], item); }};

const Form kBraces{
    .print = [](const Node& node, Printer& printer) { return Text{"{" + printer.list(node.kids) + "}"}; }};

}  // namespace ocltst::fuzz::kernel

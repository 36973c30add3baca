// The forms that each item runs by itself. Every name is unique, so a list needs no braces of its own.
#include <fmt/core.h>

#include "forms.hpp"
#include "machine.hpp"
#include "printer.hpp"

namespace ocltst::fuzz::kernel {
namespace {

constexpr size_t kLongLoop = 64;

void write_list(const Node& node, Printer& printer) {
  for (const Node& statement : node.kids) printer.write(statement);
}

void execute_list(Node& node, Machine& machine, Items& items) {
  for (Node& statement : node.kids) machine.execute(statement, items);
}

void write_assignment(const Node& node, Printer& printer) {
  const std::string place = printer.text(node.kids[0]);
  const Node& value = node.kids[1];
  const bool is_compound = value.is(kApply) && value.function->is_operator() && value.kids.size() == 2 &&
                           value.function->shape == clc::BuiltIn::kUniform &&
                           printer.text(value.kids[0]) == place;
  printer.line(is_compound
                   ? fmt::format("{} {}= {};", place, value.function->name, printer.text(value.kids[1]))
                   : fmt::format("{} = {};", place, printer.text(value)));
}

void execute_assignment(Node& node, Machine& machine, Items& items) {
  Node& place = node.kids[0];
  for (const Item item : items) {
    if (place.type.is_plain()) {
      machine.assign(place, machine.evaluate(node.kids[1], item), item);
    } else {
      machine.fill(machine.locate(place, item), node.kids[1], item);
    }
  }
}

void write_if(const Node& node, Printer& printer) {
  const std::string head = fmt::format("if ({})", printer.text(node.kids[0]));
  if (node.kids[2].kids.empty()) return printer.headed(head, node.kids[1]);
  printer.line(head + " {");
  printer.indented(node.kids[1]);
  printer.line("} else {");
  printer.indented(node.kids[2]);
  printer.line("}");
}

void execute_if(Node& node, Machine& machine, Items& items) {
  Items others = machine.split(node.kids[0], items);
  if (!items.empty() && !others.empty()) machine.note("divergence");
  machine.execute(node.kids[1], items);
  machine.execute(node.kids[2], others);
  join(items, others);
}

// A label needs a statement after it, and a declaration is none.
bool can_follow_label(const Node& list) {
  if (list.kids.empty()) return false;
  const Node& first = list.kids[0];
  return !first.is(kDeclare) && !first.form->is_list && (!first.form->is_loop || first.is(kFor));
}

void write_switch(const Node& node, Printer& printer) {
  printer.line(fmt::format("switch ({}) {{", printer.text(node.kids[0])));
  for (const Node& part : std::span(node.kids).subspan(1)) {
    const std::string label = part.id == kNone ? "default" : fmt::format("case {}", part.id);
    printer.line(label + (can_follow_label(part) ? ":" : ":;"));
    printer.indented(part);
  }
  printer.line("}");
}

void execute_switch(Node& node, Machine& machine, Items& items) {
  const std::span parts = std::span(node.kids).subspan(1);
  std::vector<Items> entering(parts.size() + 1);
  for (const Item item : items) {
    const clc::Wide selector = machine.evaluate(node.kids[0], item).lane(0);
    auto part = std::ranges::find_if(parts, [&](const Node& each) { return each.id == selector; });
    if (part == parts.end()) part = std::ranges::find(parts, kNone, &Node::id);
    entering[part - parts.begin()].push_back(item);
  }
  items.clear();
  for (size_t i = 0; i < parts.size(); ++i) {
    join(items, entering[i]);
    machine.execute(parts[i], items);
  }
  join(items, entering.back());
  join(items, machine.leaving(node.id));
}

// One execution of a loop.
class Rounds {
 public:
  Rounds(Node& loop, Machine& machine, Items& items)
      : loop_(loop), machine_(machine), items_(items), meetings_(machine.meetings()) {}

  clc::Wide counter(Item item) { return machine_.load({size_t(loop_.id), 0}, clc::kInt, item).lane(0); }
  clc::Wide kid(size_t index, Item item) { return machine_.evaluate(loop_.kids[index], item).lane(0); }

  clc::Wide set(Item item, clc::Wide value) {
    if (!clc::fits(clc::kInt, value)) throw IllDefined("a loop's counter overflows");
    machine_.store({size_t(loop_.id), 0}, Value::filled(clc::kInt, value), item);
    return value;
  }
  void start_from(size_t index) {
    for (const Item item : items_) set(item, kid(index, item));
  }

  // Whether any item goes on.
  template <class Condition>
  bool keep(const Condition& holds) {
    Items staying;
    for (const Item item : items_) (holds(item) ? staying : done_).push_back(item);
    items_ = std::move(staying);
    uneven_ |= !items_.empty() && !done_.empty();
    return !items_.empty();
  }
  void run_body() {
    if (++count_ == kLongLoop) machine_.note("long_loop");
    machine_.execute(loop_.kids.back(), items_);
    join(items_, machine_.continuing(loop_.id));
  }
  void finish() {
    if (uneven_) machine_.note(machine_.meetings() > meetings_ ? "barrier_in_uneven_loop" : "divergence");
    join(items_, done_);
    join(items_, machine_.leaving(loop_.id));
  }

 private:
  Node& loop_;
  Machine& machine_;
  Items& items_;
  size_t meetings_;
  Items done_;
  size_t count_ = 0;
  bool uneven_ = false;
};

void write_for(const Node& node, Printer& printer) {
  const bool down = node.text == "down";
  const std::string counter = printer.name(node.id), step = printer.text(node.kids[2]);
  const std::string next = step == "1" ? (down ? "--" : "++") + counter
                                       : fmt::format("{} {}= {}", counter, down ? '-' : '+', step);
  if (node.text == "unroll") printer.line("__attribute__((opencl_unroll_hint(2)))");
  printer.headed(
      fmt::format("for (int {0} = {1}; {0} {2} {3}; {4})", counter, printer.text(node.kids[down ? 1 : 0]),
                  down ? '>' : '<', printer.operand(node.kids[down ? 0 : 1]), next),
      node.kids[3]);
}

void execute_for(Node& node, Machine& machine, Items& items) {
  Rounds rounds(node, machine, items);
  const bool down = node.text == "down";
  const int sign = down ? -1 : 1;
  rounds.start_from(down ? 1 : 0);
  while (rounds.keep(
      [&](Item item) { return sign * rounds.counter(item) < sign * rounds.kid(down ? 0 : 1, item); })) {
    rounds.run_body();
    for (const Item item : items) rounds.set(item, rounds.counter(item) + sign * rounds.kid(2, item));
  }
  rounds.finish();
}

void write_while(const Node& node, Printer& printer) {
  const std::string counter = printer.name(node.id);
  printer.line(fmt::format("int {} = {};", counter, printer.text(node.kids[0])));
  printer.headed(fmt::format("while ({}++ < {})", counter, printer.operand(node.kids[1])), node.kids[2]);
}

void execute_while(Node& node, Machine& machine, Items& items) {
  Rounds rounds(node, machine, items);
  rounds.start_from(0);
  while (rounds.keep(
      [&](Item item) { return rounds.set(item, rounds.counter(item) + 1) <= rounds.kid(1, item); }))
    rounds.run_body();
  rounds.finish();
}

bool counts_on(Rounds& rounds) {
  return rounds.keep(
      [&](Item item) { return rounds.set(item, rounds.counter(item) + 1) < rounds.kid(1, item); });
}

void write_do(const Node& node, Printer& printer) {
  const std::string counter = printer.name(node.id);
  printer.line(fmt::format("int {} = {};", counter, printer.text(node.kids[0])));
  printer.line("do {");
  printer.indented(node.kids[2]);
  printer.line(fmt::format("}} while (++{} < {});", counter, printer.operand(node.kids[1])));
}

void execute_do(Node& node, Machine& machine, Items& items) {
  Rounds rounds(node, machine, items);
  rounds.start_from(0);
  do {
    rounds.run_body();
  } while (counts_on(rounds));
  rounds.finish();
}

void write_goto_loop(const Node& node, Printer& printer) {
  const std::string counter = printer.name(node.id);
  const bool has_two_entries = !node.kids[0].is(kLiteral) || node.kids[0].value.bits[0] != 0;
  printer.line(fmt::format("int {} = 0;", counter));
  if (has_two_entries)
    printer.line(fmt::format("if ({}) goto inside_{};", printer.text(node.kids[0]), counter));
  printer.line(fmt::format("again_{}:;", counter));
  printer.indented(node.kids[2]);
  if (has_two_entries) printer.line(fmt::format("inside_{}:;", counter));
  printer.indented(node.kids[3]);
  printer.line(fmt::format("if (++{0} < {1}) goto again_{0};", counter, printer.operand(node.kids[1])));
}

void execute_goto_loop(Node& node, Machine& machine, Items& items) {
  Rounds rounds(node, machine, items);
  for (const Item item : items) rounds.set(item, 0);
  Items inside = items;
  items = machine.split(node.kids[0], inside);
  do {
    machine.execute(node.kids[2], items);
    join(items, inside);
    rounds.run_body();
  } while (counts_on(rounds));
  rounds.finish();
}

void leave(Node& node, Machine& machine, Items& items) { join(machine.leaving(node.id), items); }

}  // namespace

const Form kBlock{.is_list = true, .write = write_list, .execute = execute_list};

const Form kCase{.is_list = true, .write = write_list, .execute = execute_list};

const Form kLabelled{.is_list = true,
                     .write =
                         [](const Node& node, Printer& printer) {
                           write_list(node, printer);
                           printer.line(printer.name(node.id) + ":;");
                         },
                     .execute =
                         [](Node& node, Machine& machine, Items& items) {
                           execute_list(node, machine, items);
                           join(items, machine.leaving(node.id));
                         }};

const Form kDeclare{
    .write =
        [](const Node& node, Printer& printer) {
          printer.line(fmt::format("{} = {};", printer.declaration(node.id), printer.text(node.kids[0])));
        },
    .execute =
        [](Node& node, Machine& machine, Items& items) {
          for (const Item item : items) machine.fill({size_t(node.id), 0}, node.kids[0], item);
        }};

const Form kAssign{.has_target = true, .write = write_assignment, .execute = execute_assignment};

const Form kRun{
    .feature = "function",
    .write = [](const Node& node, Printer& printer) { printer.line(kCall.print(node, printer).text + ";"); },
    .execute = [](Node& node, Machine& machine, Items& items) { machine.call(node, items); }};

const Form kIf{.feature = "if", .write = write_if, .execute = execute_if};

const Form kSwitch{.feature = "switch", .write = write_switch, .execute = execute_switch};

const Form kFor{.feature = "for", .is_loop = true, .write = write_for, .execute = execute_for};

const Form kWhile{.feature = "while", .is_loop = true, .write = write_while, .execute = execute_while};

const Form kDo{.feature = "do", .is_loop = true, .write = write_do, .execute = execute_do};

const Form kGotoLoop{
    .feature = "goto_loop", .is_loop = true, .write = write_goto_loop, .execute = execute_goto_loop};

const Form kBreak{.feature = "break",
                  .write = [](const Node&, Printer& printer) { printer.line("break;"); },
                  .execute = leave};

const Form kContinue{
    .feature = "continue",
    .write = [](const Node&, Printer& printer) { printer.line("continue;"); },
    .execute = [](Node& node, Machine& machine, Items& items) { join(machine.continuing(node.id), items); }};

const Form kGoto{
    .feature = "goto",
    .write = [](const Node& node, Printer& printer) { printer.line("goto " + printer.name(node.id) + ";"); },
    .execute = leave};

const Form kReturn{
    .write =
        [](const Node& node, Printer& printer) {
          printer.line(node.kids.empty() ? "return;" : "return " + printer.text(node.kids[0]) + ";");
        },
    .execute =
        [](Node& node, Machine& machine, Items& items) {
          for (Node& value : node.kids) {
            for (const Item item : items) machine.fill({size_t(node.id), 0}, value, item);
          }
          leave(node, machine, items);
        }};

const Form kEndless{
    .feature = "endless_loop",
    .write = [](const Node&, Printer& printer) { printer.line("while (1) {}"); },
    .execute = [](Node&, Machine&, Items&) { throw IllDefined("an endless loop is entered"); }};

}  // namespace ocltst::fuzz::kernel

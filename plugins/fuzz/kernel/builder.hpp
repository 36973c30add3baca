// Draws a program. It knows which values are uniform, so that items meet only where all arrive, and which
// item owns which memory between barriers. What depends on values is left to settle().
#pragma once

#include <functional>

#include <ocltst/generator/generator.hpp>

#include "forms.hpp"

namespace ocltst::fuzz::kernel {

// A place that jumps can reach.
struct Target {
  int id = kNone;
  bool needs_group = false;  // The group must stay whole up to there, so all jump or none.
};

// What holds at a point of the program.
struct Context {
  std::vector<int> variables;  // In scope.
  std::vector<int> tallies;    // What atomic functions may update.
  std::vector<Node> computed;  // Expressions to use again, which an optimizer then keeps alive.
  std::vector<std::pair<Node, bool>> tested;  // The same for conditions, with whether they are uniform.
  Target breaks, continues, returns;
  std::vector<Target> labels;
  bool together = true;   // All items of the group get here, or none.
  bool may_meet = true;   // The features allow a barrier here.
  bool may_leave = true;  // No barrier is still owed.
  bool in_helper = false;
  std::optional<Type> result;  // Of the helper.
  int published = kNone;       // Shared memory that anyone may read, and nobody writes.
  int depth = 0;
};

class Builder {
 public:
  Builder(uint64_t seed, const Features& allowed, unsigned attempt);
  Program build();

 private:
  using Statements = std::vector<Node>;

  bool has(std::string_view feature) const { return features_.contains(feature); }
  Variable& variable(int id) { return program_.variables[id]; }
  int add(Variable variable);

  // build_program.cpp
  void draw_version();
  void draw_types();
  void draw_launch();
  void draw_records();
  void add_inputs(Context& context);
  void add_table(Context& context);
  void add_tally(Context& context);
  void add_shared(Context& context, Statements& out);
  int add_output(Type type);
  void store_results(Context& context, Statements& out);
  int add_helper(const Context& caller, const std::vector<Node>& arguments, std::optional<Type> result);

  // build_expressions.cpp
  struct Want {
    Want deeper() const { return {depth - 1, uniform}; }

    int depth;
    bool uniform = false;
  };
  enum class Purpose { kRead, kWrite, kPoint };
  bool allows(Type type) const;
  Type any_type();
  DataType any_data_type();
  Value any_value(Type type, bool may_be_nan = false);
  Node expression(const Context& context, Type type, Want want);
  Node leaf(const Context& context, Type type, Want want);
  Node work_item_number(const Context& context, bool uniform);
  std::optional<Node> arithmetic(const Context& context, Type type, Want want);
  std::optional<Node> built_in(const Context& context, Type type, Want want);
  std::optional<Node> comparison(const Context& context, Type type, Want want);
  std::optional<Node> conversion(const Context& context, Type type, Want want);
  std::optional<Node> choice(const Context& context, Type type, Want want);
  std::optional<Node> lanes(const Context& context, Type type, Want want);
  std::optional<Node> idiom(const Context& context, Type type, Want want);
  std::optional<Node> helper_call(const Context& context, Type type, Want want);
  Node combination(const Context& context, Node first, Want want);
  Node condition(const Context& context, bool uniform);
  std::optional<Node> repeated(const Context& context, Type type);
  Node never(const Context& context, bool uniform);
  Node small_number(const Context& context, bool uniform);
  Node initializer(const Context& context, const DataType& type, Want want);

  // build_places.cpp
  bool serves(const Context& context, int id, Purpose purpose, bool uniform);
  int pick_variable(const Context& context, Purpose purpose, bool uniform,
                    std::optional<Type> preferred = {});
  Node whole(const Context& context, int id, Want want);
  Node any_part(const Context& context, Node place, Want want);
  Node plain_part(const Context& context, Node place, Want want);
  Node others_element(const Context& context, int id, Want want);
  std::optional<Node> place_of_type(const Context& context, const DataType& type, Purpose purpose);
  std::optional<Node> any_address(const Context& context);
  Variable pointer_to(const Node& address);
  std::optional<Node> with_arguments(const Context& context, Node call, Want want);

  // build_statements.cpp. Each adds to `out`, or does nothing if the context does not allow it.
  struct Kind {
    std::string_view feature;
    unsigned weight;
    void (Builder::*add)(Context&, Statements&);
  };
  static std::span<const Kind> kinds();
  void statements(Context& context, Statements& out, size_t count);
  Node block(Context context);
  Context nested(const Context& context, bool uniform, std::string_view meeting_feature);
  bool draws_uniform(const Context& context);
  static void remember(Context& context, const Node& value);
  int declare(Context& context, Statements& out, const DataType& type, bool uniform);
  void declaration(Context& context, Statements& out);
  void pointer(Context& context, Statements& out);
  void store(Context& context, Statements& out);
  void copy(Context& context, Statements& out);
  void branch(Context& context, Statements& out);
  void selection(Context& context, Statements& out);
  void loop(Context& context, Statements& out, const Form& form);
  void for_loop(Context& context, Statements& out) { loop(context, out, kFor); }
  void while_loop(Context& context, Statements& out) { loop(context, out, kWhile); }
  void do_loop(Context& context, Statements& out) { loop(context, out, kDo); }
  void goto_loop(Context& context, Statements& out);
  void long_loop(Context& context, Statements& out);
  void labelled(Context& context, Statements& out);
  std::optional<Node> any_jump(const Context& context, bool by_all);
  void jump(Context& context, Statements& out);
  void unreached(Context& context, Statements& out);
  void procedure_call(Context& context, Statements& out);
  int add_counter(Context& context, bool uniform);

  // build_meetings.cpp
  bool meets(const Context& context) const { return context.together && context.may_meet; }
  Node barrier_for(Space space);
  int pick_shared(const Context& context);
  void barrier(Context& context, Statements& out);
  void carry(Context& context, Statements& out);
  void exchange(Context& context, Statements& out);
  void tree_reduction(Context& context, Statements& out);
  void uneven_loop(Context& context, Statements& out);
  void atomic(Context& context, Statements& out);
  void local_atomics(Context& context, Statements& out);
  Variable any_tally(Variable::Role role, Space space);
  void meeting_result(Context& context, Statements& out, Node meeting, Type type);
  void work_group(Context& context, Statements& out);
  void sub_group(Context& context, Statements& out);

  Dice dice_;
  Features features_;
  Program program_;
  std::vector<Type> lanes_;  // Few, so that most operands need no conversion.
  std::vector<size_t> widths_;
  std::vector<unsigned> statement_weights_, expression_weights_;
  std::vector<int> helpers_;    // Those that are complete.
  int count_argument_ = kNone;  // A small number that only the host knows.
  int statements_left_ = 0;
  int helpers_left_ = 0;
  int expression_depth_ = 2;
  unsigned uniform_percent_ = 50;
  unsigned repeat_percent_ = 0;
  unsigned barrier_percent_ = 0;  // Of statements inside others, beyond what their weight gives.
};

inline Node branch_of(Node condition, std::vector<Node> taken) {
  return {.form = &kIf, .kids = {std::move(condition), block_of(std::move(taken)), block_of({})}};
}

}  // namespace ocltst::fuzz::kernel

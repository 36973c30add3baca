// Runs a program on the host. The items of a group go through each statement together.
#pragma once

#include <set>
#include <stdexcept>

#include "tree.hpp"

namespace ocltst::fuzz::kernel {

// A race, a barrier that not all reach, a read of unset memory, or a loop with no end.
struct IllDefined : std::logic_error {
  using logic_error::logic_error;
};

// The program takes too long, or too many mends.
struct OverBudget : std::runtime_error {
  OverBudget() : runtime_error("the kernel takes too long on the host") {}
};

// What every device has that is given the features "float" and "half".
inline constexpr clc::Arithmetic kArithmetic{.halves = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN};

struct Evaluation {
  std::vector<Bytes> memory;            // By variable, at the end.
  std::set<std::string_view> features;  // Those that only a run shows.
  size_t steps = 0;
};

// Mends each operation whose result is not pinned down for the operands that it meets, and gives the result
// of a run that needs no mend. Throws IllDefined, or OverBudget after `budget` steps of a run.
Evaluation settle(Program& program, size_t budget);

// What an argument holds at the start.
Bytes contents_of(const Program& program, int variable);

class Machine {
 public:
  Machine(Program& program, size_t budget);
  // Nothing if it had to mend the program.
  std::optional<Evaluation> run();

  Program& program() { return program_; }
  size_t group() const { return group_; }

  Value evaluate(Node& expression, Item item);
  bool holds(Node& condition, Item item) { return evaluate(condition, item).bits[0] != 0; }
  Address locate(Node& place, Item item) { return place.form->locate(place, *this, item); }
  void execute(Node& statement, Items& items);
  // Leaves the items for which the condition holds, and gives the others.
  Items split(Node& condition, Items& items);
  void call(Node& call, Items& items);

  Value load(Address address, Type type, Item item);
  void store(Address address, const Value& value, Item item);
  void assign(Node& place, const Value& value, Item item);
  // With a value, an aggregate or an address.
  void fill(Address address, Node& source, Item item);
  Address pointee(int pointer, Item item);
  uint8_t* atomically(Address address, size_t size);
  void fence(int fences);

  // Where items wait that have jumped.
  Items& leaving(int target) { return leaving_[target]; }
  Items& continuing(int loop) { return continuing_[loop]; }

  void spend(size_t steps);
  void note(std::string_view feature) { result_.features.insert(feature); }
  void note_mend() { mended_ = true; }
  size_t meetings() const { return meetings_; }

 private:
  // Who last used an element of shared memory, and between which barriers.
  struct Visit {
    size_t who = 0;
    size_t epoch = 0;  // 0 if nobody did.
  };
  struct Cell {
    Visit write, read;
    bool read_by_other_group = false;
  };
  enum class Access { kRead, kWrite, kUpdate };

  uint8_t* bytes_at(Address address, size_t size, Item item, Access access);
  void check_sharing(Address address, size_t size, Item item, Access access);
  Bytes fetch(Node& source, Item item);
  void put(Address address, const Bytes& bytes, Item item);

  Program& program_;
  size_t budget_;
  Evaluation result_;
  std::vector<size_t> sizes_;  // For private memory, of one item's part.
  std::vector<std::vector<Cell>> cells_;
  std::vector<Items> leaving_, continuing_;
  size_t group_ = 0;
  size_t local_epoch_ = 0, global_epoch_ = 0, groups_first_epoch_ = 0;
  size_t meetings_ = 0;
  bool mended_ = false;
};

inline void join(Items& items, Items& others) {
  items.insert(items.end(), others.begin(), others.end());
  others.clear();
}

}  // namespace ocltst::fuzz::kernel

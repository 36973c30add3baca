// One call on its way through check. gathering.cpp lists what it uses, and inspection.cpp finds its mistakes.
// effects.cpp keeps the ledger, and recording.cpp that of command buffers.
#pragma once

#include "rules.hpp"
#include "state.hpp"

namespace ocltst::check {

class Inspection {
 public:
  Inspection(State& state, const Rules& rules, api::Call& call);

  // Passes the call on, unless it names an object that is gone.
  void run();

 private:
  // A known object that the call names, or that a kernel or a command buffer which it runs does.
  struct Use {
    const api::Parameter* parameter;  // Null for the latter.
    ObjectPtr object;
    api::Lifetime lifetime = api::Lifetime::unchanged;
    ObjectPtr user{};             // The kernel or recorded command that has it, or is to have it.
    std::optional<Word> index{};  // If as an argument.
    const api::Parameter* outermost = nullptr;  // Leads to the struct that `parameter` is a member of.
    Word address = 0;                           // Where in an allocation it points, if that is known.
  };

  // How gathering came to a struct.
  struct Path {
    const api::Parameter* outermost;
    ObjectPtr user;
    int depth;
  };

  // One that a driver may survive, and so gets to see.
  struct Mistake {
    std::string_view kind;
    std::string details;
  };

  // `call` is the call, or the members of a struct.
  void gather(const api::Call& call, Path path);
  void gather_parameter(const api::Call& call, size_t position, const Path& path);
  void gather_structs(const api::Call& call, size_t position, const Path& path);
  void gather_values(const api::Call& call, size_t position);
  void gather_kernel_info(const api::Call& call, size_t position);
  void gather_held_by(const ObjectPtr& user);
  ObjectPtr used(Part part) const;
  std::string describe(const Use& use) const;

  // False if the call must be stopped.
  bool admit(Use& use);
  bool is_something_else(const Use& use);
  int32_t refusal(const Use& use) const;
  bool is_plain_address(const Use& use) const;
  const std::string* unseen_maker_of(Type type) const;
  void check_contexts();
  void check_acquired();
  void suspect(std::string_view kind, const Use& use, const std::string& why);

  // Before the driver has the call, since it may hand a released handle to another thread at once.
  void apply_early_effects();
  void undo_early_effects();
  void apply_late_effects();
  ObjectPtr prepare(const api::Parameter& made);
  void describe_allocation();
  void enter_result(bool succeeded);
  std::span<const Word> written_to(size_t position) const;
  void take_outputs();
  void note_lent(const api::Parameter& kind, Word handle);
  void note_answer();
  void note_address();
  void note_arguments();

  void note_recorded();
  void copy_held(const Object& original, Object& copy);
  void name_command(const ObjectPtr& command, size_t position, Word handle);
  void name_copied_commands(size_t position);

  State& state_;
  const Rules& rules_;
  api::Call& call_;
  std::unique_lock<std::mutex> lock_;
  Origin origin_;
  std::vector<Use> uses_;
  std::map<const Object*, size_t> releases_;               // An array may have an object twice.
  std::vector<std::pair<ObjectPtr, Word>> arguments_set_;  // Whose, and which.
  std::map<ObjectPtr, ObjectPtr> copied_commands_;
  std::vector<Mistake> mistakes_;
  ObjectPtr result_;
  std::shared_ptr<Callbacks::Callback> callback_;
  uint64_t count_made_ = 0;  // For a program that does not ask how many objects it got.
};

}  // namespace ocltst::check

// One call on its way through check. inspection.cpp finds its mistakes; effects.cpp keeps the ledger.
#pragma once

#include "state.hpp"

namespace ocltst::check {

class Inspection {
 public:
  Inspection(State& state, const Rules& rules, api::Call& call);

  // Passes the call on, unless it names an object that is gone.
  void run();

 private:
  // A known object that the call names, or that the kernel which it launches has as an argument.
  struct Use {
    const api::Parameter* parameter;
    ObjectPtr object;
    api::Lifetime lifetime = api::Lifetime::unchanged;
    ObjectPtr kernel{};  // Whose argument it is.
    Word index = 0;
  };

  // One that a driver may survive, and so gets to see.
  struct Mistake {
    std::string_view kind;
    std::string details;
  };

  void gather(size_t position);
  void gather_kernel_arguments();
  ObjectPtr used(Type type) const;
  std::string describe(const Use& use) const;

  // False if the call must be stopped.
  bool admit(Use& use);
  const std::string* unseen_maker_of(Type type) const;
  void check_contexts();
  void check_acquired();
  void suspect(std::string_view kind, const Use& use, const std::string& why);

  // Before the driver has the call, since it may hand a released handle to another thread at once.
  void apply_early_effects();
  void undo_early_effects();
  void apply_late_effects();
  ObjectPtr prepare(const api::Parameter& made) const;
  void enter_result(bool succeeded);
  std::span<const Word> written_to(size_t position) const;
  void take_outputs();
  void note_lent(const api::Parameter& kind, Word handle);
  void note_answer();
  void note_address();
  void note_argument();

  State& state_;
  const Rules& rules_;
  api::Call& call_;
  std::unique_lock<std::mutex> lock_;
  Origin origin_;
  std::vector<Use> uses_;
  std::map<const Object*, size_t> releases_;  // An array may have an object twice.
  std::vector<Mistake> mistakes_;
  ObjectPtr result_;
  std::shared_ptr<Callbacks::Callback> callback_;
  uint64_t count_made_ = 0;  // For a program that does not ask how many objects it got.
};

// The handles in an argument that is one, or that points to an array of them.
std::span<const Word> handles_in(const api::Call& call, size_t position);

}  // namespace ocltst::check

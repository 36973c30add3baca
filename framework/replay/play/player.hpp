#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <ostream>
#include <set>

#include <ocltst/replay/script/exchange.hpp>
#include <ocltst/replay/script/script.hpp>

#include "extension_fit.hpp"
#include "output_judge.hpp"

namespace ocltst::replay {

// Runs an arranged script. A process never destroys one: callbacks may come as it exits. At the
// first difference it reports and ends the process, since the driver's state is then unknown.
class Player {
 public:
  Player(Script script, const Request& request, Report& report, std::ostream& answers,
         const std::filesystem::path& files_folder);

  void play(Threading threading);

  [[noreturn]] static void end(Report& report, Ending ending, const std::string& message);

 private:
  struct CallbackState {
    Player* player = nullptr;
    Index index = none;
    std::vector<const Step*> steps;
    bool is_registered = false;
    uint32_t begun = 0;
    uint32_t ended = 0;
    int32_t status = 0;
  };

  // What a call's arguments point to.
  using Temporaries = std::deque<std::string>;

  void find_device();
  void note_place(const Step& step);
  [[noreturn]] void differ(const Step& step, Ending ending, int64_t actual, const std::string& how);
  void run(const Step& step);
  void judge_memory(const Step& command, bool is_after);
  void make_call(const Step& step);
  void make_extension_call(const Step& step);
  DeviceFacts device() const { return {reinterpret_cast<cl_device_id>(values_[device_variable])}; }
  void check_fit(const Step& step, const api::Call& call);
  void judge(const Step& step, const api::Call& call);
  void transfer(const Step& step);
  bool is_at_work(Index event);
  void compare_near(const Step& step, const char* actual);
  void await(const Step& step);
  api::Word value_of(Index variable);
  api::Word evaluate(const Operand& operand, Temporaries& temporaries);
  void* address_of(const api::Function& function);
  api::Word callback_for(Index index);
  static void called_back(api::Call& call);

  Script script_;
  Request request_;
  Report& report_;
  std::ostream& answers_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<api::Word> values_;
  std::vector<void*> addresses_;  // By the function's id.
  std::vector<CallbackState> callbacks_;
  ExtensionFit extensions_;
  OutputJudge outputs_;
  std::map<Index, int> releases_;           // By variable, less its retains.
  std::set<std::string> fitting_versions_;  // Of OpenCL.
  // For all of the above. It is let go for a call to the driver and for a wait.
  std::mutex mutex_;
  std::condition_variable_any callback_ended_;
};

}  // namespace ocltst::replay

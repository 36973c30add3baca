// The source of the launch that is being shrunk, as the editor has it.
#pragma once

#include "editor.hpp"
#include "launch_search.hpp"
#include "odds.hpp"

namespace ocltst::reduce {

class Source {
 public:
  // Gives the launch the types that its source declares.
  Source(Checks& checks, Launch& launch);

  // Offers it preprocessed, and less all that the kernel does not use.
  void offer_draft(LaunchSearch& search);
  // Why it cannot be edited. Empty if it can.
  const std::string& obstacle() const { return obstacle_; }
  void give_up(std::string why) { obstacle_ = std::move(why); }

  std::vector<Edit> edits_of(const Trial& trial) const;
  // Takes out of `edits` those that clang refuses, and tells `odds`.
  Trial edited(const Trial& trial, std::vector<Edit>& edits);
  Trial formatted(const Trial& trial) const;

  Odds odds;

 private:
  std::optional<Editor> editor_;
  std::optional<Draft> whole_;
  std::optional<Draft> tidied_;
  bool tidies_ = true;
  std::string obstacle_;
};

}  // namespace ocltst::reduce

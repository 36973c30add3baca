// What the calls of all threads share.
#pragma once

#include <mutex>
#include <set>

#include <ocltst/common/reporter/reporter.hpp>

#include "callbacks.hpp"
#include "ledger.hpp"

namespace ocltst::check {

struct State {
  bool is_strict = false;

  // Guards all below. It is never held during a call of the driver or of the program.
  std::mutex mutex;
  Ledger ledger;
  common::Reporter reporter;
  Callbacks callbacks;
  std::vector<uint64_t> calls;  // By Rules::counted_as.
  std::shared_ptr<const std::string> step;
  // Functions whose address the program has, but which no row describes.
  std::set<std::string> unseen;
};

}  // namespace ocltst::check

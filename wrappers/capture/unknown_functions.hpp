// Functions that the program gets by address, and that no row describes. Their calls can only be noticed.
#pragma once

#include <map>
#include <mutex>

#include <ocltst/api/call.hpp>

namespace ocltst::capture {

class UnknownFunctions {
 public:
  // An address that hands each call to `handler`, or null if there is no room for another. The call's
  // function has the name, an id past those of the table, and as many words as any function takes.
  void* watched(std::string_view name, void* address, api::CallHandler handler);

  // The row to record for such a function, which shows no arguments.
  const api::Function& shown(const std::string& name);

 private:
  struct Rows {
    api::Function shown;
    api::Function called;
  };

  const Rows& rows_for(std::string_view name);

  std::mutex mutex_;
  std::map<std::string, Rows> rows_;
};

}  // namespace ocltst::capture

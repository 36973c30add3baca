// The steps that have given one memory object its contents.
#pragma once

#include <map>

#include "script.hpp"

namespace ocltst::replay {

class Contents {
 public:
  // The write that covers the access, or else all that touch it. Nothing if they are too many to list for
  // each reader: a program may fill a buffer piece by piece, and launch a kernel on it after each.
  std::optional<std::vector<Index>> writers_of(const Access& access) const;

  // The step whose one exact write holds all of the access, or `none`.
  Index cover_of(const Access& access) const;

  // No earlier write may cover it, unless both are of the whole object.
  void add_write(const Access& access, Index step);

 private:
  struct Write {
    uint64_t begin;
    uint64_t end;
    Index step;
  };

  std::map<uint64_t, Write> exact_;  // By begin. None holds another, so their ends are in order too.
  std::vector<Write> inexact_;
};

}  // namespace ocltst::replay

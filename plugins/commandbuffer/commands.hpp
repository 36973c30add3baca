// The commands that change memory: how each is recorded, and what it must do.
#pragma once

#include <span>

#include <ocltst/sdk/box.hpp>

#include "api.hpp"

namespace ocltst::commandbuffer {

// All memory has this size, and an image's texel is a word.
inline constexpr size_t kMemorySize = 4096;
inline constexpr size_t kWord = sizeof(cl_uint);

enum class Space { kNone, kBuffer, kImage, kSvm };

struct Memory {
  Space space;
  std::string name;
  Bytes expected;
  cl::Memory object{};
  uint8_t* svm = nullptr;
  Triple texels{};
};

enum class Shape { kRange, kRectangle, kTexels, kKernel };

struct Command;

struct Kind {
  const char* label;
  Space from;
  Space to;
  Shape shape;
  void (*record)(Api& api, const Slot& slot, const Command& c);
};

std::span<const Kind> kinds();
const Kind& kind_named(std::string_view label);

// Places are as the API takes them: in texels for an image, else in bytes.
struct Command {
  // Over the whole of the memory. A kernel command has no kernel yet.
  Command(const Kind& of_kind, Memory* source, Memory& target, Bytes random);

  // Leaves some of the memory out, on every side and by different amounts.
  Command& narrow();
  // Does it to the memory's `expected`.
  void apply() const;

  const Kind* kind;
  Memory* from;
  Memory* to;
  BoxPlace from_place;
  BoxPlace to_place;
  Triple region;
  Bytes pattern;
  std::array<cl_uint, 4> colour{};

  // The kernel adds to each word, so its runs can be counted, even those that overlap.
  cl::Kernel kernel;
  size_t work_items = kMemorySize / kWord;
  cl_uint salt = 0;
  cl_uint rounds = 0;  // Of a loop that makes the first word late.
};

}  // namespace ocltst::commandbuffer

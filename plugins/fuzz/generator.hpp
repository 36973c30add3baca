// What libfuzz.so asks of a generator. A case is named by its generator, seed, features and edits, and the
// same name gives the same case on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>

#include <ocltst/sdk/test.hpp>

#include "dice.hpp"

namespace ocltst::fuzz {

// Short names of lower-case letters, digits and `_`, such as "barrier", "goto" and "double".
using Features = std::set<std::string, std::less<>>;

struct Reproducer {
  // A kernel test file or a C file, which fails where the case does. A comment is put above it.
  std::string text;
  // Of what a reader must understand: the kernel's source, or the calls.
  size_t lines = 0;
};

// A well-defined test. Only run() touches the driver.
class Case {
 public:
  virtual ~Case() = default;

  // Those that it really uses, among those that it was generated with.
  virtual Features features() const = 0;
  // What it does, more finely than its features say: the names of its built-ins, say. Those that are left
  // after reducing tell two causes of wrong data apart.
  virtual Features operations() const { return {}; }

  // Candidates are strictly smaller cases, the boldest first. After taking candidate N, the reducer goes on
  // at the new case's candidate N, and starts again from 0 until none is taken.
  virtual size_t candidate_count() const = 0;
  // Null if this one turns out not to be well defined, which costs the reducer next to nothing.
  virtual std::unique_ptr<Case> candidate(size_t index) const = 0;

  // Computes the expected result on the host, if that is still to do. It comes before run() and reproducer(),
  // and is timed with generating.
  virtual void evaluate() {}

  // Judges the driver through the test's checks.
  virtual void run(Test& test) const = 0;

  virtual Reproducer reproducer() const = 0;
};

class Generator {
 public:
  virtual ~Generator() = default;

  virtual Features all_features() const = 0;
  // Skips if the device can run no case at all.
  virtual Features device_features(Test& test) const = 0;

  // Takes any subset of all_features(), even an empty one, since a campaign steers away from a known cause by
  // leaving out a feature that it needs. Each seed draws its own mix of them.
  virtual std::unique_ptr<Case> generate(uint64_t seed, const Features& features) const = 0;
};

// Defined in kernel/ and calls/.
const Generator& kernel_generator();
const Generator& calls_generator();

}  // namespace ocltst::fuzz

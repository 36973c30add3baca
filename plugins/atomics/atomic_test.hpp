// What the tests of this module share: what a device must offer for a piece of code, and one kernel for all
// the pieces that it can take.
#pragma once

#include <map>
#include <span>

#include <ocltst/sdk/test.hpp>

// Names of features and extensions, or the three below.
using Needs = std::vector<std::string>;

inline constexpr const char* kOpenClC30 = "OpenCL C 3.0";
inline constexpr const char* kOpenCl31 = "OpenCL 3.1";
inline constexpr const char* kAddressAtomics = "atomics of the size of an address";

// For an order or a scope, less its "memory_order_" or "memory_scope_".
void add_needs(Needs& needs, std::string_view order_or_scope);

// Cases of a kernel's switch.
struct Piece {
  std::string label;
  std::string kin;    // Those that call the same functions have the same.
  std::string batch;  // Only those with the same share a program.
  size_t number = 0;
  std::string text;
  Needs needs;
};

// A test is constructed for each sub-test, and its list of pieces is long.
template <auto kMake>
const auto& once() {
  static const auto made = kMake();
  return made;
}

class AtomicTest : public ocltst::Test {
 protected:
  void open() override { require_c_version(200); }

  bool offers(const std::string& need);

  // The file's kernel with `own` and those of its batch that the device can take. If that does not build,
  // then with its kin, or alone. Skips if the device lacks what `own` needs.
  template <std::derived_from<Piece> P>
  cl::Kernel kernel_of(const char* file, const char* name, const P& own, const std::vector<P>& all,
                       const std::string& options) {
    for (const std::string& need : own.needs) require(offers(need), fmt::format("the device lacks {}", need));
    std::string shared, kin;
    for (const Piece& piece : all) {
      if (!can_join(piece, own)) continue;
      shared += piece.text;
      if (piece.kin == own.kin) kin += piece.text;
    }
    return kernel_with_fallback(name,
                                {source_of(file, own, shared, options), source_of(file, own, kin, options),
                                 source_of(file, own, own.text, options)});
  }

 private:
  bool can_join(const Piece& piece, const Piece& own);
  bool ask_for(const std::string& need);
  bool has_float_atomics(std::string_view feature);
  ocltst::Source source_of(const char* file, const Piece& own, const std::string& cases,
                           const std::string& options);

  std::map<std::string, bool> offered_;
};

// What the two things that host a wrapper share: the dispatch library, and the base under OPENCL_LAYERS.
#pragma once

#include <CL/cl_layer.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "dispatch_table.hpp"
#include "note_kind.hpp"

// Of version 1.0.1 of cl_loader_layers, which the system's headers may lack.
extern "C" {
// NOLINTBEGIN(readability-redundant-declaration)
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                                 cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret,
                                 const cl_properties* properties);
cl_int clDeinitLayer();
// NOLINTEND(readability-redundant-declaration)
}

namespace ocltst::api {

// With no runner, a whole program is one sub-test, and its notes go to standard error.
namespace standalone {

inline const char* id() { return program_invocation_short_name; }

inline const char* folder() {
  const char* chosen = std::getenv("OCLTST_OUT");
  return chosen ? chosen : ".";
}

inline void print_note(NoteKind kind, std::string_view wrapper, std::string_view text) {
  constexpr const char* labels[] = {"finding", "warning", "note", "emulated", "file"};
  std::fprintf(stderr, "ocltst: %.*s: %s: %.*s\n", static_cast<int>(wrapper.size()), wrapper.data(),
               labels[static_cast<size_t>(kind)], static_cast<int>(text.size()), text.data());
}

// To go on without a wrapper that was asked for would look like a clean run.
[[noreturn]] inline void refuse(const std::string& reason) {
  std::fprintf(stderr, "ocltst: %s\n", reason.c_str());
  std::fflush(nullptr);
  std::_Exit(2);
}

}  // namespace standalone
}  // namespace ocltst::api

#!/usr/bin/env bash
# A module built by clang with libc++ runs in a worker built with libstdc++, exceptions included.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

cmake --install "$build" --prefix prefix >/dev/null
prefix/bin/ocltst new acme >/dev/null
cat >>acme/acme.cpp <<'END'

#include <ocltst/sdk/extension.hpp>

class Endings : public ocltst::Test {
  Axis<std::string> how{this, "how", {"check", "call", "exception", "no_function", "no_extension"}};

  void run() override {
    if (*how == "check") expect_equal(std::string("left"), std::string("right"));
    if (*how == "call") poisoned_buffer(1, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    if (*how == "exception") throw std::runtime_error("thrown by libc++");
    const char* extension = *how == "no_function" ? "cl_khr_icd" : "cl_acme_absent";
    ocltst::extension_function<cl_int (*)(cl_mem)>(*this, extension, "clAbsentACME");
  }
};
OCLTST_TEST(Endings);
END
cmake -S acme -B out -G Ninja --log-level=WARNING "-Docltst_ROOT=$PWD/prefix" \
  -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++
expect 0 '' cmake --build out --parallel 2
expect 0 libc++.so readelf --dynamic out/libacme.so
[[ $output != *libstdc++* ]]

expect 1 '4 passed, 4 failed, 1 skipped' prefix/bin/ocltst -m out/libacme.so
for message in '"left"' CL_INVALID_VALUE 'uncaught exception: thrown by libc++' \
  'lists cl_khr_icd, but has no function clAbsentACME'; do
  grep -qF "$message" <<<"$output"
done

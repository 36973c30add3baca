#!/usr/bin/env bash
# A compiler agrees with the references and the literals.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

expect 0 'PASS  clc_on_device/References/double2' "$build/bin/ocltst" -m "$build/tests/lib/libclc_on_device.so"

// Every way to end a sub-test that needs no context.
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "case.hpp"

namespace {

using ocltst::Test;

struct AbortsWhenUnwound {
  ~AbortsWhenUnwound() { std::abort(); }
};

constexpr Case kVerdicts[] = {
    {"equal",
     [](Test& t) {
       t.expect_equal(size_t{3}, 3);
       t.expect_equal(std::string("a"), "a");
       t.expect_equal(static_cast<cl_mem>(nullptr), nullptr);
       t.expect_equal(std::vector{1.5F, NAN}, {1.5F, NAN});
       t.expect_near(std::nextafter(1.0F, 2.0F), 1, {.ulps = 1});
       t.expect_near(std::vector{-NAN, 0.0F, 101.0F}, {NAN, -0.0F, 100}, {.relative = 0.01});
       t.expect_error(CL_INVALID_VALUE, {CL_INVALID_EVENT, CL_INVALID_VALUE});
       t.expect_error(ocltst::error_of([] { cl::CommandQueue().finish(); }), CL_INVALID_COMMAND_QUEUE);
     }},
    {"notes",
     [](Test& t) {
       t.warn("odd");
       t.attach("note.bin", ocltst::Bytes{'a', 0, 'b'});
       t.measure("speed", 2.5, "GB/s", ocltst::Better::kHigher);
       t.expect(true);
     }},
    {"skip", [](Test& t) { t.skip("not today"); }},
    {"nothing",
     [](Test& t) {
       t.check(CL_SUCCESS);
       t.expect_equal(ocltst::Bytes{}, ocltst::Bytes{});
     }},
    {"stops",
     [](Test& t) {
       t.expect(false, "water is dry");
       t.log("went on");
     }},
    {"bytes", [](Test& t) { t.expect_equal(ocltst::Bytes{1, 0xa5, 3, 0}, {1, 0x9c, 3, 4}); }},
    {"lengths", [](Test& t) { t.expect_equal(std::vector{1}, {1, 2}); }},
    {"signs", [](Test& t) { t.expect_equal(~uint64_t{0}, -1, "size"); }},
    {"all", [](Test& t) { t.expect_all(std::vector{-7, -7, 8}, -7); }},
    {"zero", [](Test& t) { t.expect_equal(-0.0F, 0); }},
    {"lane",
     [](Test& t) {
       t.expect_near(std::vector<cl_float2>{{{1, 1}}, {{1, 1 + 0x3p-23F}}},
                     std::vector<cl_float2>(2, {{1, 1}}), {.ulps = 2});
     }},
    {"poison", [](Test& t) { t.expect_near(ocltst::poisoned<float>(1), {0}, {.absolute = 0.1}); }},
    {"nan", [](Test& t) { t.expect_near(NAN, 1, {.absolute = 1}); }},
    {"text", [](Test& t) { t.expect_equal("abd", "abc"); }},
    {"code", [](Test& t) { t.expect_error(CL_SUCCESS, {CL_INVALID_EVENT, CL_INVALID_VALUE}); }},
    {"constant", [](Test& t) { t.expect_constant("command_type", CL_COMMAND_TASK, CL_COMMAND_USER); }},
    {"constant_type", [](Test& t) { t.expect_constant("comand_type", CL_COMMAND_USER, CL_COMMAND_USER); }},
    {"raw", [](Test& t) { t.OCLTST_CHECK(clFlush(nullptr)); }},
    {"create", [](Test& t) { t.OCLTST_CREATE(clCreateUserEvent, nullptr); }},
    {"thread", [](Test& t) { std::thread([&] { t.expect(false, "on a thread"); }).join(); }},
    {"guarded", [](Test& t) { std::thread([&] { t.guard([] { throw 1; }); }).join(); }},
};
const ocltst::Register<Cases<kVerdicts>> verdicts("Verdicts");

constexpr Case kUnwinding[] = {
    {"check",
     [](Test& t) {
       const AbortsWhenUnwound local;
       t.expect_equal(1, 2);
     }},
    {"cl",
     [](Test&) {
       const AbortsWhenUnwound local;
       cl::CommandQueue().finish();
     }},
    {"standard",
     [](Test&) {
       const AbortsWhenUnwound local;
       throw std::out_of_range("too far");
     }},
};
const ocltst::Register<Cases<kUnwinding>> unwinding("Unwinding");

class FailsToOpen : public Test {
  void open() override {
    hold(std::shared_ptr<void>(nullptr, [](void*) { std::fputs("held value freed\n", stderr); }));
    fail("cannot open");
  }
  void run() override { log("ran"); }
  void close() override { log("closed"); }
};
OCLTST_TEST(FailsToOpen);

}  // namespace

// Sub-tests that pass on a correct driver, each of which comes by its value in another way.
#include <atomic>

#include <ocltst/sdk/test.hpp>
#include <ocltst/sdk/wanted.hpp>

using namespace ocltst;

namespace {

class Filling : public Test {
 protected:
  template <class T>
  std::vector<T> filled_with(T value) {
    const auto buffer = poisoned_buffer<T>(16);
    fill(buffer, value, 0, 16);
    return read(buffer);
  }
};

class Code : public Filling {
  void run() override {
    filled_with(1U);
    cl::UserEvent event(context());
    event.setStatus(CL_COMPLETE);
    expect_error(error_of([&] { event.setStatus(CL_COMPLETE); }), CL_INVALID_OPERATION, "*/ ?\?/\n#error \\");
  }
};
OCLTST_TEST(Code, .rule = "Book 1, 2.3: a status is set once.");

class Copy : public Filling {
  void run() override {
    const auto original = filled_with(7U);
    expect_all(std::vector(original.begin(), original.end()), 7U);
  }
};
OCLTST_TEST(Copy);

class OwnJudge : public Filling {
  void run() override {
    const auto values = filled_with(-0.0F);
    const auto is_right = [](uint64_t bits) { return bits >= 0x80000000 && bits <= 0x80000002; };
    if (!is_right(std::bit_cast<uint32_t>(values[3])))
      tell_wanted_around(*this, element_type<float>, &values[3], 0x80000001, is_right);
    expect(is_right(std::bit_cast<uint32_t>(values[3])));
  }
};
OCLTST_TEST(OwnJudge);

// Only the last says what it wanted.
class Sum : public Filling {
  Axis<bool> tells{this, "tells", {{"silent", false}, {"telling", true}}};

  void run() override {
    const auto values = filled_with(7U);
    if (*tells && values[2] != 7) tell_wanted(*this, element_type<cl_uint>, &values[2], 7);
    expect_equal(values[2] + values[3], 14);
  }
};
OCLTST_TEST(Sum);

class Answer : public Test {
  void run() override { expect_at_least(poisoned_buffer(24).getInfo<CL_MEM_SIZE>(), 24); }
};
OCLTST_TEST(Answer);

class AnswerSize : public Test {
  void run() override {
    const auto size_of_type = [&] {
      size_t size = 0;
      OCLTST_CHECK(clGetMemObjectInfo(poisoned_buffer(8)(), CL_MEM_TYPE, 0, nullptr, &size));
      return size;
    };
    expect_equal(size_of_type(), sizeof(cl_mem_object_type), "the size of the type");
  }
};
OCLTST_TEST(AnswerSize);

class Handle : public Test {
  void run() override {
    const auto buffer = poisoned_buffer(8);
    cl_context owner = nullptr;
    OCLTST_CHECK(clGetMemObjectInfo(buffer(), CL_MEM_CONTEXT, sizeof(cl_context), static_cast<void*>(&owner),
                                    nullptr));
    expect_equal(owner, context()());
  }
};
OCLTST_TEST(Handle);

class Text : public Test {
  void run() override {
    const std::string source = "// \"%s\"\n";
    const std::string answer = cl::Program(context(), source).getInfo<CL_PROGRAM_SOURCE>();
    expect_equal(answer.substr(0, answer.find('\0')), source);
  }
};
OCLTST_TEST(Text);

class Printed : public Test {
  void run() override {
    const cl::Kernel greet =
        kernel(program_from_source("kernel void greet() { printf(\"hello\\n\"); }"), "greet");
    expect_equal(printed_by([&] { launch(greet, 1).wait(); }), "hello\n");
  }
};
OCLTST_TEST(Printed);

class Callback : public Test {
  void run() override {
    static std::atomic<cl_int> given;
    given = CL_QUEUED;
    cl::UserEvent event(context());
    event.setCallback(CL_COMPLETE, [](cl_event, cl_int status, void*) { given = status; });
    event.setStatus(CL_COMPLETE);
    // PoCL calls back before it returns.
    if (given == CL_QUEUED) tell_wanted_callback(*this);
    expect(given != CL_QUEUED, "the callback came");
    expect_equal(given.load(), CL_COMPLETE, "the callback's status");
  }
};
OCLTST_TEST(Callback);

}  // namespace

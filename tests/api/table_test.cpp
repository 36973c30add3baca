#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include <ocltst/api/call.hpp>
#include <ocltst/api/dispatch_table.hpp>
#include <ocltst/api/function_id.hpp>
#include <ocltst/api/names.hpp>

namespace ocltst::api {
namespace {

// What a C type and a row must agree on.
struct Shape {
  size_t width = 0;
  bool is_pointer = false;
  bool is_const = false;       // What it points to.
  std::optional<Type> handle;  // What it is, or points to.
};

template <typename T>
constexpr Shape shape_of() {
  if constexpr (std::is_void_v<T>) {
    return {};
  } else {
    Shape shape{sizeof(T), std::is_pointer_v<T>, std::is_const_v<std::remove_pointer_t<T>>};
    const auto match = [&]<typename Handle>(Handle, Type type) {
      if (std::is_same_v<T, Handle> || std::is_convertible_v<T, const Handle*>) shape.handle = type;
    };
    match(cl_platform_id{}, Type::platform);
    match(cl_device_id{}, Type::device);
    match(cl_context{}, Type::context);
    match(cl_command_queue{}, Type::queue);
    match(cl_mem{}, Type::mem);
    match(cl_program{}, Type::program);
    match(cl_kernel{}, Type::kernel);
    match(cl_event{}, Type::event);
    match(cl_sampler{}, Type::sampler);
    return shape;
  }
}

// The result, then the parameters.
template <typename Prototype>
constexpr int shapes = 0;
template <typename Result, typename... Parameters>
constexpr std::array shapes<Result(Parameters...)>{shape_of<Result>(), shape_of<Parameters>()...};

void expect_match(const Parameter& parameter, const Shape& shape) {
  SCOPED_TRACE(parameter.name);
  const bool is_number = parameter.type >= Type::int32 && parameter.type <= Type::flags;
  EXPECT_EQ(parameter.width(), shape.width);
  EXPECT_EQ(parameter.is_indirect() || (!is_number && parameter.type != Type::none), shape.is_pointer);
  EXPECT_EQ(parameter.is_handle() ? std::optional(parameter.type) : std::nullopt, shape.handle);
  EXPECT_FALSE(parameter.out && shape.is_const);
}

void expect_match(const char* name, std::span<const Shape> prototype) {
  SCOPED_TRACE(name);
  const Function* function = find_function(name);
  ASSERT_NE(function, nullptr);
  ASSERT_EQ(function->parameters.size() + 1, prototype.size());
  expect_match(function->result, prototype[0]);
  for (size_t i = 1; i < prototype.size(); ++i) expect_match(function->parameters[i - 1], prototype[i]);
}

cl_mem sum_of_nine(cl_int a, cl_uint b, size_t c, size_t d, size_t e, size_t f, cl_int g, cl_ulong h,
                   cl_int* errcode) {
  *errcode = CL_SUCCESS;
  return reinterpret_cast<cl_mem>(static_cast<size_t>(a + g) + b + c + d + e + f + h);
}

}  // namespace

TEST(Table, EveryRowMatchesItsPrototype) {
#define OCLTST_EXPORTED(name, ...) expect_match(#name, shapes<decltype(::name)>);
#include <ocltst/api/functions.inc>
}

TEST(Table, FillsEverySlotButDirect3Ds) {
  std::set<size_t> filled;
  for (const Function& function : functions()) {
    if (function.slot) filled.insert(*function.slot);
  }
  constexpr size_t direct3d_slots = 16;
  constexpr size_t slots_of_3_1 = 150;
  EXPECT_EQ(filled.size() + direct3d_slots, slots_of_3_1);
  EXPECT_EQ(find_function("clGetKernelSuggestedLocalWorkSize")->slot, slots_of_3_1 - 1);
}

TEST(Table, EveryGroupHasConstants) {
  std::set<std::string> empty;
  for (const Function& function : functions()) {
    for (const Parameter& parameter : function.parameters) {
      const bool is_named = parameter.type >= Type::enumeration && parameter.type <= Type::properties;
      if (is_named && constants(parameter.group).empty()) empty.insert(parameter.group);
    }
  }
  // OpenCL defines none of these.
  EXPECT_THAT(empty, ::testing::ElementsAre("egl_image_properties", "layer_properties", "pipe_properties",
                                            "semaphore_reimport_properties_khr", "svm_free_flags_khr",
                                            "svm_free_properties_khr"));
}

TEST(Table, RowsCarryMeaning) {
  const Function& create = *find_function("clCreateProgramWithSource");
  EXPECT_EQ(create.result.lifetime, Lifetime::created);
  EXPECT_EQ(create.errcode, 4U);
  EXPECT_EQ(create.parameters[2].length, 1U);
  EXPECT_EQ(create.parameters[2].element_sizes, 3U);
  EXPECT_THAT(create.errors, ::testing::ElementsAre(CL_INVALID_CONTEXT, CL_INVALID_VALUE, CL_OUT_OF_RESOURCES,
                                                    CL_OUT_OF_HOST_MEMORY));
  EXPECT_EQ(find_function("clGetDeviceInfo")->parameters[3].length_needed, 4U);
  EXPECT_EQ(find_function("clEnqueueReadImage")->parameters[3].fixed_length, 3U);
  EXPECT_EQ(find_function("clReleaseEvent")->parameters[0].lifetime, Lifetime::released);
  EXPECT_EQ(find_function("clFinish")->id, static_cast<size_t>(FunctionId::clFinish));
}

TEST(Table, BadRowsNameTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"f(int a)", "expected NAME"},
      {"cl_int f(int a) -> status", "expected NAME"},
      {"f(int) -> status", "needs a type and a name"},
      {"f(qeue q) -> status", "nearest: queue"},
      {"f(int a[n]) -> status", "'n' is not a parameter"},
      {"f(int a[]) -> status", "bad length"},
      {"f(int a[3x]) -> status", "'3x' is not a parameter"},
      {"f() -> status; -9000x", "unknown error '-9000x'"},
      {"f() -> ", "expected [MODIFIER] TYPE"},
      {"f() -> status; INVALID_VALU", "nearest: CL_INVALID_VALUE"},
      {"f() -> status; -0x2328", "unknown error '-0x2328'"},
      {"f(EVENTS, EVENTS, EVENTS, EVENTS, EVENTS, EVENTS) -> status", "more than 16"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { parse_row(bad.first); },
                ::testing::ThrowsMessage<std::runtime_error>(::testing::HasSubstr(bad.second)));
  }
}

TEST(Call, AThunkHandsOverWordsAndGoesOn) {
  static const Function function =
      parse_row("f(int a, uint b, size c, size d, size e, size f, int g, ulong h, errcode) -> new mem");
  const CallHandler handler = [](Call& call) {
    EXPECT_EQ(static_cast<int64_t>(call.arguments[6]), -7);
    if (call.arguments[1] == 0) return call.fail(CL_INVALID_VALUE);
    call.arguments[2] += 100;
    call.proceed();
    EXPECT_EQ(call.status(), CL_SUCCESS);
  };
  void* address = make_thunk(function, reinterpret_cast<void*>(sum_of_nine), handler);
  EXPECT_EQ(make_thunk(function, reinterpret_cast<void*>(sum_of_nine), handler), address);
  const auto thunk = reinterpret_cast<decltype(&sum_of_nine)>(address);
  cl_int error = 1;
  EXPECT_EQ(reinterpret_cast<size_t>(thunk(-1, 2, 3, 4, 5, 6, -7, 1UL << 40, &error)), (1UL << 40) + 112);
  EXPECT_EQ(thunk(-1, 0, 3, 4, 5, 6, -7, 8, &error), nullptr);
  EXPECT_EQ(error, CL_INVALID_VALUE);
}

}  // namespace ocltst::api

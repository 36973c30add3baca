// Pointers of each address space, in "Address Space Qualifiers" of OpenCL C and "Address spaces" of C++ for
// OpenCL.
#include <algorithm>
#include <bit>

#include <ocltst/sdk/test.hpp>

namespace {

constexpr cl_uint kDead = 0xdeaddead;
constexpr cl_uint kPoisonLane = 0x01010101U * ocltst::kPoison;
static_assert(std::bit_cast<cl_uint>(-0x1.5bbd5ap62F) == kDead);

// All five types have lanes of 32 bits, so the host handles them as such.
class SpaceTest : public ocltst::Test {
 protected:
  Axis<bool> is_cpp{this, "language", {{"c", false}, {"cpp", true}}};
  TypeAxis<cl_uint, cl_float2, cl_float4, cl_float8, cl_uint16> type{this, "type"};
  Param<cl_uint> n{this, "n", 20011, 1, 1 << 30};

  void open() override {
    if (*is_cpp) set_extension("cl_ext_cxx_for_opencl");
    // A driver may have C++ without listing the extension, but must have it if it does.
    if (*is_cpp && has_extension("cl_ext_cxx_for_opencl")) {
      program("probe.clcpp", "-cl-std=CLC++");
    } else if (*is_cpp) {
      const cl_int code = try_build(ocltst::embedded_source("probe.clcpp"), "-cl-std=CLC++").error;
      require(code != CL_INVALID_BUILD_OPTIONS && code != CL_BUILD_PROGRAM_FAILURE,
              "the compiler has no C++ for OpenCL");
      check(code, "clBuildProgram");
    }
    const uint64_t bytes = (uint64_t{*n} + 1) * type->size();
    require_memory(bytes, 3 * bytes, 3 * bytes);
    // The element after the last must stay as it is.
    out = poisoned_buffer<cl_uint>(bytes / sizeof(cl_uint));
  }

  cl::Kernel kernel_in(const std::string& stem, std::string_view name, const std::string& c_option = "") {
    return kernel(stem + (*is_cpp ? ".clcpp" : ".cl"), name,
                  fmt::format("{} -DT={} -DDEAD={}", *is_cpp ? "-cl-std=CLC++" : c_option, type.label(),
                              is_float() ? "-0x1.5bbd5ap62f" : "0xdeaddeadu"));
  }

  // Runs n work-items or a few more, in groups as large as the kernel allows. That depends on its local
  // arguments, so they are set first. Gives the size of a group.
  template <class... Arguments>
  size_t run_over_n(const cl::Kernel& launched, size_t most, const Arguments&... arguments) {
    set_arguments(launched, out, *n, arguments...);
    const size_t group = std::min(most, largest_group(launched));
    launch(launched, {.global = (*n + group - 1) / group * group, .local = group});
    return group;
  }

  // Every lane of an element has the bits that `lane` gives for the element's index.
  void expect_lanes(const std::function<cl_uint(cl_uint)>& lane,
                    ocltst::Where where = ocltst::Where::current()) {
    std::vector<cl_uint> expected(out.count(), kPoisonLane);
    for (cl_uint i = 0; i < *n; ++i) std::fill_n(&expected[i * type->lanes], type->lanes, lane(i));
    expect_equal(read(out), expected, fmt::format("the lanes, {} an element", type->lanes), where);
  }

  // Each element is its index divided by `run`.
  void expect_counting(size_t run = 1, ocltst::Where where = ocltst::Where::current()) {
    expect_lanes(
        [&](cl_uint i) {
          const auto number = static_cast<cl_uint>(i / run);
          return is_float() ? std::bit_cast<cl_uint>(static_cast<cl_float>(number)) : number;
        },
        where);
  }

  static constexpr size_t kAnyGroup = SIZE_MAX;
  static constexpr size_t kSmallGroup = 64;

 private:
  bool is_float() const { return type->kind == ocltst::ElementType::kFloat; }

  Buffer<cl_uint> out;
};

// The global id goes through copied and advanced pointers into a private array.
class Private : public SpaceTest {
  void run() override {
    run_over_n(kernel_in("spaces", "through_private"), kSmallGroup);
    expect_counting();
  }
};
OCLTST_TEST(Private, .rule =
                         "OpenCL C, section 6.7.4: each work-item has private memory of its own, which "
                         "copied and advanced pointers reach.");

// The first work-item stores the group id in a local variable, the last copies it to a local argument, and
// all read that.
class Local : public SpaceTest {
  void run() override {
    const size_t group = run_over_n(kernel_in("spaces", "through_local"), kAnyGroup, cl::Local(type->size()));
    expect_counting(group);
  }
};
OCLTST_TEST(Local, .rule =
                       "OpenCL C, section 6.7.2: a local variable and a local argument are shared by the "
                       "work-items of one work-group, and by no others.");

// A function writes the global id through an offset pointer.
class Global : public SpaceTest {
  void run() override {
    run_over_n(kernel_in("spaces", "through_global"), kSmallGroup);
    expect_counting();
  }
};
OCLTST_TEST(Global, .rule =
                        "OpenCL C, section 6.7.1: a global pointer reaches its buffer's bytes, also when it "
                        "is offset and passed to a function.");

// Every work-item reads the one entry of a table that holds 0xdeaddead.
class Constant : public SpaceTest {
  Axis<bool> is_variable{this, "table", {{"argument", false}, {"variable", true}}};

  void run() override {
    constexpr cl_uint kEntry = 2;
    auto entries = ocltst::poisoned<cl_uint>(4 * type->lanes);
    std::fill_n(&entries[kEntry * type->lanes], type->lanes, kDead);
    const auto table = buffer_from(entries, CL_MEM_READ_ONLY);

    if (*is_variable) {
      run_over_n(kernel_in("spaces", "through_constant_variable"), kSmallGroup, kEntry);
    } else {
      run_over_n(kernel_in("spaces", "through_constant"), kSmallGroup, table, kEntry);
    }

    expect_lanes([](cl_uint) { return kDead; });
  }
};
OCLTST_TEST(Constant, .rule =
                          "OpenCL C, section 6.7.3: every work-item reads the same values from constant "
                          "memory, be it an argument or a program's variable.");

// "The Generic Address Space", "Address Space Qualifier Functions"
class GenericTest : public SpaceTest {
 protected:
  static constexpr cl_uint kMixed = 3;

  // Gives, for each work-item, a bit for each space that its pointer could be cast to.
  std::vector<cl_uint> run_in(cl_uint space) {
    // C++ for OpenCL 1.0 always has it.
    if (!*is_cpp) require_feature("__opencl_c_generic_address_space");
    const size_t group =
        std::min<size_t>(kSmallGroup, device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / type->size());
    const auto of_all = poisoned_buffer(*n * type->size());
    const auto casts = poisoned_buffer<cl_uint>(*n);
    run_over_n(kernel_in("generic", "through_generic", newest_c_option()), group,
               cl::Local(group * type->size()), of_all, space, casts);
    return read(casts);
  }
};

// The global id is stored through a generic pointer, and loaded through a checked cast back to its space.
class Generic : public GenericTest {
  Axis<cl_uint> space{this, "space", {{"private", 0}, {"local", 1}, {"global", 2}, {"mixed", kMixed}}};

  void run() override {
    run_in(*space);
    expect_counting();
  }
};
OCLTST_TEST(Generic, .rule =
                         "OpenCL C, section 6.7.5: a generic pointer reaches the private, local or global "
                         "object that it was made from, and can be converted back to that space.");

// A cast to another space should give null, but the text does not say when a cast has to fail (OpenCL-CTS
// #1963), and in a CPU's flat memory none does.
class GenericCasts : public GenericTest {
  void run() override {
    auto casts = run_in(kMixed);

    std::vector<cl_uint> own(*n);
    size_t foreign = 0;
    for (cl_uint i = 0; i < *n; ++i) {
      own[i] = 1U << i % 3;
      const cl_uint others = 0b111 & ~own[i];
      foreign += (casts[i] & others) != 0;
      casts[i] &= ~others;
    }
    expect_equal(casts, own, "the casts to the pointer's own space (1 private, 2 local, 4 global)");
    if (foreign > 0)
      warn(fmt::format("{} of {} pointers can be cast to a space they are not in", foreign, *n));
  }
};
OCLTST_TEST(GenericCasts, .rule =
                              "OpenCL C, section 6.15.10: to_global, to_local and to_private succeed for a "
                              "generic pointer into that address space.");

}  // namespace

#include <utility>

#include <ocltst/clc/half_forms.hpp>

#include "narrowing.hpp"

namespace {

// As storage.cl numbers them.
enum Home : cl_uint { kInGlobal, kInLocal, kInPrivate, kInConstant };

struct Space {
  bool is_generic() const { return !home; }
  std::vector<Home> homes() const {
    return home ? std::vector{*home} : std::vector{kInGlobal, kInLocal, kInPrivate};
  }

  const char* label;
  std::optional<Home> home;
};

constexpr std::array kSpaces{Space{"global", kInGlobal}, Space{"local", kInLocal},
                             Space{"private", kInPrivate}, Space{"generic", {}},
                             Space{"constant", kInConstant}};
constexpr auto kWritableSpaces = std::span(kSpaces).first<4>();

// Each work-item moves kEveryWidth values from or to a window of halves, which it keeps in the address space.
class StorageTest : public HalfTest {
 protected:
  static constexpr size_t kWindow = 80;  // In halves.

  struct Memory {
    std::vector<cl_half> windows;
    ocltst::Bytes values;
    std::vector<cl_half> sources = {0};  // Other windows, for a round trip.
  };

  void open() override {
    require_c_version(110);
    embedded = is_embedded_profile();
  }

  // `lane` is the values' type.
  cl::Kernel storage_kernel(const Statements& statements, const Space& space, Type lane) {
    require_type(lane);
    if (space.is_generic()) require_feature("__opencl_c_generic_address_space");
    return kernel_for("storage.cl", statements,
                      fmt::format("-D WINDOW={} -D VALUES={} -D LANE={} -D LANE_SIZE={} -D HOME={} {}",
                                  kWindow, kEveryWidth, lane.name(), lane.size(),
                                  space.home ? std::to_string(*space.home) : "home -D GENERIC",
                                  space.is_generic() ? newest_c_option() : ""));
  }

  // A statement that gives the i-th vector of values what `function` loads.
  static std::string loading(std::string_view function, Type vector) {
    return store_text(vector, fmt::format("{}(i, halves)", function), "i", "values");
  }

  static std::string storing(std::string_view function, Type vector) {
    return fmt::format("{}({}, i, halves)", function, load_text(vector, "i", "values"));
  }

  static size_t place(const HalfForm& form, size_t i) {
    return i / kEveryWidth * kWindow + form.place(i % kEveryWidth);
  }

  static std::vector<cl_half> windows_of(const HalfForm& form, std::span<const cl_half> halves) {
    auto windows = ocltst::poisoned<cl_half>(halves.size() / kEveryWidth * kWindow);
    for (size_t i = 0; i < halves.size(); ++i) windows[place(form, i)] = halves[i];
    return windows;
  }

  // Nothing else may have changed, but for the fourth half of an aligned three.
  std::vector<cl_half> halves_in(const HalfForm& form, std::vector<cl_half> windows,
                                 std::string_view function) {
    constexpr cl_half kUntouched = ocltst::kPoison * 0x101;
    std::vector<cl_half> halves(windows.size() / kWindow * kEveryWidth);
    for (size_t i = 0; i < halves.size(); ++i) {
      cl_half* const at = &windows[place(form, i)];
      halves[i] = std::exchange(*at, kUntouched);
      if (form.stride() > form.width && i % 3 == 2) at[1] = kUntouched;
    }
    expect_all(windows, kUntouched, fmt::format("the halves around those of {}", function));
    return halves;
  }

  // In several launches, if constant memory does not hold it all.
  void move(const cl::Kernel& mover, cl_uint statement, Home home, const HalfForm& form, Memory& memory) {
    const size_t items = memory.windows.size() / kWindow, value_bytes = memory.values.size() / items;
    const size_t group = largest_group(mover) >= 4 ? 4 : 1;
    const size_t most_constant =
        device().getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>() / (2 * kWindow) / 4 * 4;
    const size_t most = home == kInConstant ? most_constant : items;
    const auto sources = buffer_from(memory.sources);
    for (size_t first = 0; first < items; first += most) {
      const size_t count = std::min(most, items - first);
      const auto windows = std::span(memory.windows).subspan(first * kWindow, count * kWindow);
      const auto values = std::span(memory.values).subspan(first * value_bytes, count * value_bytes);
      const auto window_buffer = buffer_from(windows);
      const auto value_buffer = buffer_from(values);
      const auto constant =
          buffer_from(windows.first(home == kInConstant ? windows.size() : 1), CL_MEM_READ_ONLY);
      launch(mover, {.global = count, .local = group}, statement, window_buffer, constant,
             cl::Local(group * kWindow * 2), value_buffer, sources, home, form.shift(), form.width,
             cl_uint{kWindow / 8});
      std::ranges::copy(read(window_buffer), windows.begin());
      std::ranges::copy(read(value_buffer), values.begin());
    }
  }

  // The embedded profile may flush denormals, and may lack infinities and NaNs.
  Narrowing narrowing(Type from) {
    const cl_device_fp_config floats = device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
    const double flushed_source = from == kFloat && (floats & CL_FP_DENORM) == 0 ? FLT_MIN : 0;
    return {.defaults_to_nearest = (floats & CL_FP_ROUND_TO_NEAREST) != 0,
            .has_inf_nan = !embedded || (floats & CL_FP_INF_NAN) != 0,
            .flushes_below = embedded ? 0x1p-14 : flushed_source};
  }

  // `bits_at(i)` is what became of the i-th of every_half().
  template <class Bits>
  void expect_every_half(std::string_view function, Type type, Bits bits_at) {
    const Narrowing device = narrowing(kFloat);
    const auto& halves = every_half();
    Mismatches mismatches(*this);
    for (size_t i = 0; i < halves.size(); ++i) {
      const uint64_t bits = bits_at(i);
      const double expected = cl_half_to_float(halves[i]), got = ocltst::real_of(type, bits);
      if (std::bit_cast<uint64_t>(got) == std::bit_cast<uint64_t>(expected)) continue;
      if ((std::isnan(expected) && std::isnan(got)) || (!device.has_inf_nan && !std::isfinite(expected)))
        continue;
      if (embedded && got == 0 && is_denormal_half(halves[i])) continue;
      mismatches.add(is_edge(kHalf, halves[i]),
                     fmt::format("{} of {} gave {}", function, spell(kHalf, halves[i]), spell(type, bits)));
    }
    mismatches.report();
    expect(!halves.empty());
  }

 private:
  bool embedded = false;
};

class Load : public StorageTest {
  Axis<Space> space{this, "space", kSpaces};
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override {
    Statements statements;
    for (const HalfForm& each : kHalfForms)
      statements.add(loading(each.function("vload"), kFloat.vector(each.width)), each.label == form.label());
    const cl::Kernel mover = storage_kernel(statements, *space, kFloat);
    for (const Home home : space->homes()) {
      Memory memory{windows_of(*form, every_half()), ocltst::poisoned(every_half().size() * sizeof(float))};
      move(mover, statements.own[0], home, *form, memory);
      expect_every_half(form->function("vload"), kFloat, [&](size_t i) {
        return ocltst::load_lane(kFloat, &memory.values[i * sizeof(float)]);
      });
    }
  }
};
OCLTST_TEST(Load, .rule =
                      "OpenCL C, section 6.15.7: vload_half and vloada_half give the float of the same value "
                      "as the half, in every address space.");

class StoreTest : public StorageTest {
 protected:
  // Each rounding mode, at and beside the ties. A double must not be rounded to a float first.
  void store(Type type, const Space& space, const HalfForm& form, size_t count) {
    const auto [mover, statements] = kernel_of(type, space, form);
    const auto values = reals_to_narrow(type, count, rng());
    const auto bytes = bytes_of(type, values);
    Mismatches mismatches(*this);
    for (const Home home : space.homes()) {
      for (size_t i = 0; i < kRoundings.size(); ++i) {
        Memory memory{ocltst::poisoned<cl_half>(values.size() / kEveryWidth * kWindow), bytes};
        move(mover, statements[i], home, form, memory);
        const auto function = form.function("vstore", kRoundings[i]);
        const auto halves = halves_in(form, std::move(memory.windows), function);
        narrowing(type).judge(function, kRoundings[i], values, halves, mismatches);
      }
    }
    mismatches.report();
  }

  // With a statement for each rounding mode, and in local memory a last one that stores what it has loaded.
  std::pair<cl::Kernel, std::vector<cl_uint>> kernel_of(Type type, const Space& space, const HalfForm& form) {
    Statements statements;
    for (const HalfForm& each : kHalfForms) {
      const bool own = std::string_view(each.label) == form.label;
      for (const Rounding rounding : kRoundings)
        statements.add(storing(each.function("vstore", rounding), type.vector(each.width)), own);
      if (space.home != kInLocal) continue;
      statements.add(fmt::format("{}(convert_{}({}(i, sources)), i, halves)", each.function("vstore"),
                                 type.vector(each.width).name(), each.function("vload")),
                     own);
    }
    return {storage_kernel(statements, space, type), statements.own};
  }
};

constexpr const char* kStoreRule =
    "OpenCL C, section 6.15.7: vstore_half and vstorea_half round a float or a double to a half once, by the "
    "mode that they name, and store nothing else.";

// kernels/StoreHalf has global memory, and each space costs a long build.
class Store : public StoreTest {
  Axis<Type> type{this, "type", {kFloat, kDouble}};
  Axis<Space> space{this, "space", kWritableSpaces.subspan<1>()};
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override { store(*type, *space, *form, 64 * kEveryWidth); }
};
OCLTST_TEST(Store, .timeout = kLongBuild, .rule = kStoreRule);

class StoreEveryTie : public StoreTest {
  Axis<Type> type{this, "type", {kFloat, kDouble}};
  Axis<HalfForm> form{this, "form", {kHalfForms[0], kHalfForms[3]}};

  void run() override { store(*type, kSpaces[kInLocal], *form, 0); }
};
OCLTST_TEST(StoreEveryTie, .timeout = kLongBuild, .rule = kStoreRule);

// A compiler may fold a load and a store into a copy.
class RoundTrip : public StoreTest {
  Axis<Type> type{this, "type", {kFloat, kDouble}};
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override {
    const auto [mover, statements] = kernel_of(*type, kSpaces[kInLocal], *form);
    Memory memory{{}, ocltst::poisoned(every_half().size() * type->size()), windows_of(*form, every_half())};
    memory.windows = ocltst::poisoned<cl_half>(memory.sources.size());

    move(mover, statements.back(), kInLocal, *form, memory);

    const auto function = fmt::format("{} of {}", form->function("vstore"), form->function("vload"));
    const auto halves = halves_in(*form, memory.windows, function);
    expect_every_half(function, kHalf, [&](size_t i) { return halves[i]; });
  }
};
OCLTST_TEST(
    RoundTrip, .timeout = kLongBuild,
    .rule =
        "OpenCL C, section 6.15.7: a half that vload_half has loaded is stored by vstore_half as it was.");

class VectorData : public StorageTest {
  Axis<bool> stores{this, "function", {{"vload", false}}};
  Axis<Space> space{this, "space", kSpaces};
  Axis<HalfForm> form{this, "form", kVectorForms};
  Block store_block{this, stores.with({{"vstore", true}}), space.with(kWritableSpaces)};

  static constexpr auto kVectorForms = std::span(kHalfForms).subspan<1, 5>();

  void run() override {
    Statements statements;
    for (const HalfForm& each : kVectorForms) {
      const bool own = each.width == form->width;
      statements.add(loading(fmt::format("vload{}", each.width), kHalf.vector(each.width)), own && !*stores);
      if (space->home != kInConstant)
        statements.add(storing(fmt::format("vstore{}", each.width), kHalf.vector(each.width)),
                       own && *stores);
    }
    const cl::Kernel mover = storage_kernel(statements, *space, kHalf);
    auto bytes = random_bytes(16 * kEveryWidth * sizeof(cl_half));
    make_normal(kHalf, bytes);
    const auto halves = halves_of(bytes);
    const auto function = fmt::format("{}{}", stores.label(), form->width);

    for (const Home home : space->homes()) {
      Memory memory{windows_of(*form, halves), ocltst::poisoned(bytes.size())};
      if (*stores) memory = {ocltst::poisoned<cl_half>(memory.windows.size()), bytes};
      move(mover, statements.own[0], home, *form, memory);
      expect_equal(*stores ? halves_in(*form, memory.windows, function) : halves_of(memory.values), halves,
                   function);
    }
  }
};
OCLTST_TEST(VectorData, .rule =
                            "OpenCL C, section 6.15.7: vloadn and vstoren move halves as they are, and need "
                            "only the alignment of one.");

}  // namespace

#include "half_test.hpp"

#include <ocltst/sdk/lane_bits.hpp>

const std::vector<cl_half>& every_half() {
  static const std::vector<cl_half> all = [] {
    constexpr size_t kOddStep = 40503, kWholeGroups = 64 * kEveryWidth;
    std::vector<cl_half> halves((65536 / kWholeGroups + 1) * kWholeGroups);
    for (size_t i = 0; i < halves.size(); ++i) halves[i] = static_cast<cl_half>(i * kOddStep);
    return halves;
  }();
  return all;
}

std::vector<cl_half> halves_of(const ocltst::Bytes& bytes) {
  std::vector<cl_half> halves(bytes.size() / sizeof(cl_half));
  std::memcpy(halves.data(), bytes.data(), bytes.size());
  return halves;
}

std::string spell(Type type, Wide lane) {
  if (!type.is_float()) return fmt::format("{}", lane);
  const double value = ocltst::real_of(type, lane);
  if (type.lane() == kHalf) return fmt::format("{:#06x} [{}]", lane, static_cast<float>(value));
  return fmt::format("{0:a} [{0}]", value);
}

std::string load_text(Type type, std::string_view index, std::string_view pointer) {
  if (type.lanes == 1) return fmt::format("((global {}*){})[{}]", type.name(), pointer, index);
  return fmt::format("vload{}({}, (global {}*){})", type.lanes, index, type.lane().name(), pointer);
}

std::string store_text(Type type, std::string_view value, std::string_view index, std::string_view pointer) {
  if (type.lanes == 1) return fmt::format("{} = {}", load_text(type, index, pointer), value);
  return fmt::format("vstore{}({}, {}, (global {}*){})", type.lanes, value, index, type.lane().name(),
                     pointer);
}

cl::Kernel HalfTest::kernel_for(std::string_view file, const Statements& statements,
                                const std::string& options) {
  const auto case_text = [&](size_t i) {
    return fmt::format("\\\n  STATEMENT({}, {})", i, statements.texts[i]);
  };
  std::string all, own;
  for (size_t i = 0; i < statements.texts.size(); ++i) all += case_text(i);
  for (const cl_uint i : statements.own) own += case_text(i);
  const auto source = [&](const std::string& cases) {
    return ocltst::Source{fmt::format("#define STATEMENTS {}\n{}", cases, ocltst::embedded_source(file)),
                          options};
  };
  return kernel_with_fallback("run_statement", {source(all), source(own)});
}

ocltst::Bytes HalfTest::apply(const cl::Kernel& each_lane, cl_uint statement, Type result, size_t count,
                              const std::vector<cl::Buffer>& arguments) {
  const auto argument = [&](size_t i) { return arguments[std::min(i, arguments.size() - 1)]; };
  const auto out = poisoned_buffer(count * result.lane_size);
  launch(each_lane, count / result.lanes, statement, out, argument(0), argument(1), argument(2));
  return read(out);
}

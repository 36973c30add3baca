#include "check_text.hpp"

#include <CL/cl_half.h>
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <tuple>

#include <ocltst/abi/module.h>
#include <ocltst/replay/emit/c_text.hpp>

namespace ocltst::findings {
namespace {

// `value` is an expression for what is printed with `conversion`.
std::string checked_lines(std::string_view type, std::string_view at, std::string_view holds,
                          std::string_view wanted, std::string_view conversion, std::string_view value) {
  return fmt::format(
      "  {} actual;\n  memcpy(&actual, {}, sizeof actual);\n  if (!({})) FAIL(\"expected {}, got {}\", "
      "{});{}",
      type, at, holds, wanted, conversion, value, check_mark);
}

double real_of_bits(uint64_t bits, size_t size) {
  if (size == sizeof(cl_half)) return cl_half_to_float(bits);
  return size == sizeof(float) ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                               : std::bit_cast<double>(bits);
}

std::string real_literal(double real) {
  if (std::isinf(real)) return real < 0 ? "-INFINITY" : "INFINITY";
  return fmt::format("{:#}", real);
}

CheckText real_check(const capture::Failure& failure, std::string_view at, size_t size) {
  double least = real_of_bits(failure.value, size), most = real_of_bits(failure.most, size);
  const bool is_exact = failure.kind == OCLTST_WANTED_REAL && failure.value == failure.most;
  if (failure.kind != OCLTST_WANTED_REAL)
    std::tie(least, most) = std::pair(least - failure.margin, least + failure.margin);
  const std::string_view real = size == sizeof(cl_half) ? "cl_half_to_float(actual)" : "actual";
  std::string wanted = fmt::format("{} to {}", real_literal(least), real_literal(most));
  std::string holds = fmt::format("{0} >= {1} && {0} <= {2}", real, real_literal(least), real_literal(most));
  if (std::isnan(least)) {
    wanted = "NaN";
    holds = fmt::format("isnan({})", real);
  } else if (is_exact) {
    wanted = real_literal(least);
    holds = fmt::format("{} == {}", real, wanted);
    if (least == 0) holds += fmt::format(" && {}signbit({})", std::signbit(least) ? "" : "!", real);
  }
  const char* const type = size == sizeof(cl_half) ? "cl_half" : size == sizeof(float) ? "float" : "double";
  return {checked_lines(type, at, holds, wanted, "%.17g", real),
          fmt::format("{:.17g}", real_of_bits(failure.actual_value, size))};
}

CheckText integer_check(const capture::Failure& failure, std::string_view at, size_t size) {
  const bool is_signed = failure.kind == OCLTST_WANTED_SIGNED;
  const auto spelled = [&](uint64_t bits) {
    // The check's type may be wider or narrower than the driver's.
    const size_t unused = 64 - 8 * std::min<size_t>(size, failure.value_size);
    if (is_signed) return std::to_string(static_cast<int64_t>(bits << unused) >> unused);
    bits = bits << unused >> unused;
    return bits == 0 ? "0" : fmt::format("{:#x}", bits);
  };
  const std::string least = spelled(failure.value), most = spelled(failure.most);
  const bool is_range = (is_signed || failure.kind == OCLTST_WANTED_UNSIGNED) && least != most;
  constexpr const char* types[] = {"char", "short", "int", "long"};
  return {checked_lines(fmt::format("cl_{}{}", is_signed ? "" : "u", types[std::countr_zero(size)]), at,
                        is_range ? fmt::format("actual >= {} && actual <= {}", least, most)
                                 : fmt::format("actual == {}", least),
                        is_range ? fmt::format("{} to {}", least, most) : least, is_signed ? "%lld" : "%#llx",
                        is_signed ? "(long long)actual" : "(unsigned long long)actual"),
          spelled(failure.actual_value)};
}

}  // namespace

CheckText value_check(const capture::Failure& failure, std::string_view at, size_t size) {
  const bool is_real = failure.kind == OCLTST_WANTED_REAL || failure.margin >= 0;
  return is_real ? real_check(failure, at, size) : integer_check(failure, at, size);
}

CheckText handle_check(std::string_view at, std::string_view wanted, bool is_equal) {
  return {checked_lines("void*", at, fmt::format("actual {} {}", is_equal ? "==" : "!=", wanted),
                        is_equal ? wanted : "an object", "%p", "actual")};
}

CheckText text_check(std::string_view text, std::string_view actual, std::string_view wanted) {
  return {
      fmt::format("  const char* wanted = {1};\n"
                  "  if (strcmp({0}, wanted)) FAIL(\"expected \\\"%s\\\", got \\\"%s\\\"\", wanted, {0});{2}",
                  text, replay::c_string(wanted), check_mark),
      fmt::format("\"{}\"", actual)};
}

}  // namespace ocltst::findings

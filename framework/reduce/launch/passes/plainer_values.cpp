#include <CL/cl_half.h>

#include <cmath>

#include "../memories.hpp"
#include "launch_passes.hpp"

namespace ocltst::reduce {
namespace {

using replay::Scalar;

std::string bytes_for(Scalar scalar, double value) {
  const auto first = [&](auto number) {
    return std::string(trace::bytes_of(number).substr(0, scalar.width));
  };
  if (scalar.kind != Scalar::Kind::real) return first(static_cast<int64_t>(value));
  if (scalar.width == sizeof(cl_half)) return first(cl_half_from_double(value, CL_HALF_RTE));
  return scalar.width == sizeof(float) ? first(static_cast<float>(value)) : first(value);
}

std::string filled(std::string bytes, std::string_view pattern) {
  for (size_t at = 0; at < bytes.size(); ++at) bytes[at] = pattern[at % pattern.size()];
  return bytes;
}

// To two decimal places.
std::string rounded(std::string bytes, Scalar scalar) {
  for (size_t at = 0; scalar.kind == Scalar::Kind::real && at + scalar.width <= bytes.size();
       at += scalar.width) {
    const double value = scalar.value(std::string_view(bytes).substr(at));
    if (std::isfinite(value))
      bytes.replace(at, scalar.width, bytes_for(scalar, std::round(value * 100) / 100));
  }
  return bytes;
}

// From the plainest on, as far as they are plainer than the bytes themselves.
std::vector<std::string> plainer_than(const std::string& bytes, Scalar scalar) {
  constexpr size_t longest_pattern = 32;
  std::string counting;
  for (const double value : {1, 2, 3, 4, 5, 6, 7}) counting += bytes_for(scalar, value);
  const std::string start = bytes.substr(0, longest_pattern);
  std::vector<std::string> all = {std::string(bytes.size(), '\0'),
                                  filled(bytes, bytes_for(scalar, 1)),
                                  filled(bytes, counting),
                                  filled(bytes, rounded(start, scalar)),
                                  filled(bytes, start),
                                  rounded(bytes, scalar)};
  all.erase(std::ranges::find(all, bytes), all.end());
  return all;
}

void make_plain(LaunchSearch& search, Scalar scalar, const std::function<std::string&(Launch&)>& bytes_in) {
  Launch launch = search.current().launch;
  std::vector<Trial> candidates;
  for (const std::string& plainer : plainer_than(bytes_in(launch), scalar))
    candidates.push_back(search.changed([&](Launch& other) { bytes_in(other) = plainer; }));
  search.take_first(std::move(candidates));
}

}  // namespace

void make_values_plain(LaunchSearch& search, Source& /*source*/) {
  const Launch launch = search.current().launch;
  for (size_t index = 0; index < launch.memories.size(); ++index) {
    make_plain(search, scalar_of(launch.memories[index]),
               [&](Launch& other) -> std::string& { return other.memories[index].before; });
  }
  for (size_t place = 0; place < launch.arguments.size(); ++place) {
    if (launch.arguments[place].kind != LaunchArgument::Kind::value) continue;
    make_plain(search, replay::scalar_named(launch.arguments[place].type),
               [&](Launch& other) -> std::string& { return other.arguments[place].bytes; });
  }
}

}  // namespace ocltst::reduce

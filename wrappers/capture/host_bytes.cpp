#include "host_bytes.hpp"

#include <algorithm>

namespace ocltst::capture {

void HostBytes::for_each_row(const std::function<void(std::string_view row)>& visit) const {
  for (uint64_t row = 0; !span.empty() && row < rows.height * rows.depth; ++row) {
    const uint64_t start = row / rows.height * rows.slice_pitch + row % rows.height * rows.row_pitch;
    if (start < span.size()) visit(span.substr(start, rows.width));
  }
}

void with_rows_alone(const HostBytes& bytes, std::span<const HostBytes> hidden,
                     const std::function<void(std::string_view)>& take) {
  const auto& [span, rows] = bytes;
  if (span.empty() || (hidden.empty() && span.size() == rows.width * rows.height * rows.depth))
    return take(span);
  const Zeros copy(span.size());
  if (!copy.data()) return take("");
  const char* const start = span.data();
  const auto place_of = [&, size = span.size()](const char* address) {
    return copy.data() + (std::clamp(address, start, start + size) - start);
  };
  bytes.for_each_row([&](std::string_view row) { std::ranges::copy(row, place_of(row.data())); });
  for (const HostBytes& other : hidden) {
    other.for_each_row([&](std::string_view row) {
      std::fill(place_of(row.data()), place_of(row.data() + row.size()), '\0');
    });
  }
  take({copy.data(), span.size()});
}

}  // namespace ocltst::capture

// The bytes of the host's memory that pass to or from the device, without those that lie between them.
#pragma once

#include <cstdlib>
#include <functional>
#include <memory>
#include <span>

#include <ocltst/api/host_rows.hpp>

namespace ocltst::capture {

// They take memory only where they are changed. Null if there is no room.
class Zeros {
 public:
  explicit Zeros(size_t size) : bytes_(static_cast<char*>(std::calloc(size + 1, 1)), std::free) {}
  char* data() const { return bytes_.get(); }

 private:
  std::unique_ptr<char, void (*)(void*)> bytes_;
};

struct HostBytes {
  std::string_view span;  // From the first byte of the rows to the last, or empty.
  api::HostRows rows;

  void for_each_row(const std::function<void(std::string_view row)>& visit) const;
};

// Hands over the span with zeros between the rows, and in the place of all that is `hidden`.
void with_rows_alone(const HostBytes& bytes, std::span<const HostBytes> hidden,
                     const std::function<void(std::string_view)>& take);

}  // namespace ocltst::capture

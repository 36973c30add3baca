#include "answers.hpp"

#include <fmt/core.h>

#include <span>

namespace ocltst::hostapi {

Bytes answer_to(Checks& test, std::string_view name, const Query& query, Where where) {
  constexpr size_t kRoom = 4096;
  size_t size = poisoned<size_t>(1)[0];
  test.set_severity(Severity::kMinor);
  test.check(query(0, nullptr, &size), fmt::format("asking for the size of {}", name), where);
  if (size >= kRoom) test.expect_between(size, 0, kRoom - 1, fmt::format("the size of {}", name), where);

  Bytes answer = poisoned(kRoom);
  size_t written = poisoned<size_t>(1)[0];
  test.check(query(answer.size(), answer.data(), &written), fmt::format("asking for {}", name), where);
  test.expect_equal(written, size, fmt::format("the size of {}, asked for again", name), where);
  test.expect_all(std::span(answer).subspan(size), kPoison, fmt::format("the bytes after {}", name), where);
  test.set_severity(Severity::kDefault);
  answer.resize(size);
  return answer;
}

void expect_elements(Checks& test, std::string_view name, const Query& query, size_t element_size,
                     const void* expected, size_t count, Where where) {
  const Bytes answer = answer_to(test, name, query, where);
  test.set_severity(Severity::kMinor);
  test.expect_equal(answer.size(), count * element_size, fmt::format("the size of {}", name), where);
  const auto element = [&](const void* elements, size_t i) -> uint64_t {
    const auto* first = static_cast<const uint8_t*>(elements) + i * element_size;
    uint32_t narrow = 0;
    uint64_t wide = 0;
    std::memcpy(element_size == sizeof(narrow) ? static_cast<void*>(&narrow) : &wide, first, element_size);
    return narrow | wide;
  };
  for (size_t i = 0; i < count; ++i) {
    test.expect_equal(element(answer.data(), i), element(expected, i),
                      count == 1 ? std::string(name) : fmt::format("element {} of {}", i, name), where);
  }
  test.set_severity(Severity::kDefault);
}

}  // namespace ocltst::hostapi

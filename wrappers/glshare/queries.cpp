#include "queries.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include <ocltst/base/text.hpp>

namespace ocltst::glshare {
namespace {

constexpr cl_name_version extensions[] = {{CL_MAKE_VERSION(1, 0, 0), "cl_khr_gl_event"},
                                          {CL_MAKE_VERSION(1, 0, 0), "cl_khr_gl_sharing"}};

template <typename Element>
std::vector<Element> ask(const Query& driver) {
  size_t size = 0;
  refuse_on_error(driver(0, nullptr, &size));
  std::vector<Element> list(size / sizeof(Element));
  if (!list.empty()) refuse_on_error(driver(size, list.data(), nullptr));
  return list;
}

}  // namespace

void Answer::give_bytes(std::span<const std::byte> bytes) const {
  if (value != nullptr) {
    refuse_unless(capacity >= bytes.size(), CL_INVALID_VALUE);
    std::ranges::copy(bytes, static_cast<std::byte*>(value));
  }
  if (size != nullptr) *size = bytes.size();
}

void answer_extensions(const Query& driver, const Answer& answer) {
  const auto text = ask<char>(driver);
  std::string names(text.begin(), std::ranges::find(text, '\0'));
  for (const auto& extension : extensions) {
    if (base::has_word(names, extension.name)) continue;
    if (!names.empty() && !names.ends_with(' ')) names += ' ';
    names += extension.name;
  }
  answer.give_bytes(std::as_bytes(std::span(names.c_str(), names.size() + 1)));
}

void answer_extensions_with_version(const Query& driver, const Answer& answer) {
  auto list = ask<cl_name_version>(driver);
  for (const auto& extension : extensions) {
    const auto is_ours = [&](const cl_name_version& entry) {
      return std::strcmp(entry.name, extension.name) == 0;
    };
    if (std::ranges::none_of(list, is_ours)) list.push_back(extension);
  }
  answer.give(list);
}

}  // namespace ocltst::glshare

#include "queries.hpp"

#include <algorithm>
#include <string>

#include <ocltst/base/text.hpp>

namespace ocltst::glshare {
namespace {

std::vector<cl_name_version> own_extensions(bool with_depth) {
  constexpr cl_version first = CL_MAKE_VERSION(1, 0, 0);
  std::vector<cl_name_version> own{{first, "cl_khr_gl_event"}, {first, "cl_khr_gl_sharing"}};
  if (with_depth) own.insert(own.begin(), {first, "cl_khr_gl_depth_images"});
  return own;
}

// The driver never sees a GL object, so what it could do with one does not count.
bool is_about_gl(std::string_view extension) { return extension.starts_with("cl_khr_gl_"); }

}  // namespace

void Answer::give_bytes(std::span<const std::byte> bytes) const {
  if (value != nullptr) {
    refuse_unless(capacity >= bytes.size(), CL_INVALID_VALUE);
    std::ranges::copy(bytes, static_cast<std::byte*>(value));
  }
  if (size != nullptr) *size = bytes.size();
}

std::string ask_text(const Query& driver) {
  const auto text = ask<char>(driver);
  return {text.begin(), std::ranges::find(text, '\0')};
}

void answer_extensions(const Query& driver, bool with_depth, const Answer& answer) {
  const std::string listed = ask_text(driver);
  std::string names;
  for (const std::string_view name : base::pieces(listed, " ")) {
    if (!is_about_gl(name)) names.append(name) += ' ';
  }
  for (const auto& extension : own_extensions(with_depth)) names.append(extension.name) += ' ';
  names.back() = '\0';
  answer.give_bytes(std::as_bytes(std::span(names)));
}

void answer_extensions_with_version(const Query& driver, bool with_depth, const Answer& answer) {
  auto list = ask<cl_name_version>(driver);
  std::erase_if(list, [](const cl_name_version& entry) { return is_about_gl(entry.name); });
  for (const auto& extension : own_extensions(with_depth)) list.push_back(extension);
  answer.give(list);
}

}  // namespace ocltst::glshare
